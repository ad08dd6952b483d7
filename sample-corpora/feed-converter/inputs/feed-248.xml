<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/633</link>
      <pubDate>Wed, 17 Jul 2024 12:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
