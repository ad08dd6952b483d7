<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://bread.example/posts/470</link>
      <pubDate>Tue, 06 May 2025 20:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
