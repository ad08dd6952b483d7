<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://cycling.example/posts/256</link>
      <pubDate>Wed, 27 Nov 2024 09:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
