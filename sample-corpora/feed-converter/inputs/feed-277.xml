<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://night.example/posts/881</link>
      <pubDate>Thu, 13 Nov 2025 08:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>food</category>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://night.example/posts/445</link>
      <pubDate>Wed, 19 Mar 2025 02:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
    <item>
      <title>Our open day: questions &amp; answers</title>
      <link>https://night.example/posts/199</link>
      <pubDate>Mon, 23 Jun 2025 16:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
