<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://bread.example/posts/792</link>
      <pubDate>Tue, 06 May 2025 05:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
