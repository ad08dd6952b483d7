<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The caf&#233; reopens</title>
      <link>https://harbour.example/posts/606</link>
      <pubDate>Wed, 27 Aug 2025 15:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
