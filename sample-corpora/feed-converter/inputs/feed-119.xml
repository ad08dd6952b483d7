<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://cycling.example/posts/140</link>
      <pubDate>Mon, 07 Jul 2025 03:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
