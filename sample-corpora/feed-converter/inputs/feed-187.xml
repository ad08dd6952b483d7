<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://harbour.example/posts/896</link>
    </item>
  </channel>
</rss>
