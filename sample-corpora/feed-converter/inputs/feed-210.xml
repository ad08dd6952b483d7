<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://harbour.example/posts/231</link>
      <pubDate>Thu, 12 Sep 2024 21:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
