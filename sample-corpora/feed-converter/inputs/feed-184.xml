<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://harbour.example/posts/742</link>
      <pubDate>Sun, 12 May 2024 20:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
