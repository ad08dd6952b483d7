<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://town.example/posts/980</link>
      <pubDate>Tue, 17 Sep 2024 21:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
