<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://cycling.example/posts/295</link>
      <pubDate>Fri, 08 Nov 2024 00:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://cycling.example/posts/959</link>
      <author>Front office</author>
      <category>notices</category>
    </item>
    <item>
      <title>The repair shop: questions &amp; answers</title>
      <link>https://cycling.example/posts/653</link>
      <pubDate>Fri, 04 Apr 2025 10:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
