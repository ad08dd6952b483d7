<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Jalape&#241;o harvest</title>
      <link>https://cycling.example/posts/423</link>
      <pubDate>Wed, 15 Oct 2025 19:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://cycling.example/posts/945</link>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
