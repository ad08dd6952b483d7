<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair: questions &amp; answers</title>
      <link>https://town.example/posts/833</link>
      <pubDate>Thu, 01 Aug 2024 08:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://town.example/posts/577</link>
      <author>News desk</author>
    </item>
  </channel>
</rss>
