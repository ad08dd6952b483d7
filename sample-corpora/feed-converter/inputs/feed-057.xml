<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://night.example/posts/514</link>
      <pubDate>Tue, 14 Jan 2025 16:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The evening class returns next month</title>
      <link>https://night.example/posts/559</link>
      <pubDate>Mon, 13 May 2024 19:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
