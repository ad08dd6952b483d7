<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://bread.example/posts/865</link>
      <pubDate>Fri, 22 Nov 2024 19:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
