<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://harbour.example/posts/898</link>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
