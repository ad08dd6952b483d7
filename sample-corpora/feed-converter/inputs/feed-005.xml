<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://cycling.example/posts/999</link>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
