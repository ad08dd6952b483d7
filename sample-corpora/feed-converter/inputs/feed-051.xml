<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://town.example/posts/253</link>
      <pubDate>Sun, 19 Jan 2025 21:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
