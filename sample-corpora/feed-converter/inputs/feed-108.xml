<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://harbour.example/posts/522</link>
      <pubDate>Thu, 23 Jan 2025 19:00:00 GMT</pubDate>
      <author>Front office</author>
    </item>
  </channel>
</rss>
