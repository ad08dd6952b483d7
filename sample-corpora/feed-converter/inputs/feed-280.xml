<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://bread.example/posts/529</link>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
