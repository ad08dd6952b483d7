<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://night.example/posts/263</link>
      <pubDate>Fri, 08 Nov 2024 21:00:00 GMT</pubDate>
      <author>Events team</author>
      <category>notices</category>
      <category>food</category>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://night.example/posts/286</link>
      <pubDate>Fri, 01 Aug 2025 16:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>notices</category>
    </item>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://night.example/posts/440</link>
      <pubDate>Sun, 10 Mar 2024 20:00:00 GMT</pubDate>
      <author>Front office</author>
      <category>events</category>
    </item>
  </channel>
</rss>
