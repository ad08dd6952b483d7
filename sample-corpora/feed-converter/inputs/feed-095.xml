<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://night.example/posts/672</link>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The summer f&#234;te</title>
      <link>https://night.example/posts/567</link>
      <pubDate>Sun, 14 Sep 2025 04:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
