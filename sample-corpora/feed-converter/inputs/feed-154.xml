<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://bread.example/posts/972</link>
      <pubDate>Mon, 15 Apr 2024 19:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
