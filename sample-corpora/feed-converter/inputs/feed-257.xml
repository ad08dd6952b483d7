<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://cycling.example/posts/403</link>
      <pubDate>Wed, 25 Sep 2024 06:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
