<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://cycling.example/posts/693</link>
      <pubDate>Fri, 02 Aug 2024 10:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
  </channel>
</rss>
