<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://harbour.example/posts/584</link>
      <pubDate>Wed, 27 Aug 2025 07:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
