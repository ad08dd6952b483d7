<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://night.example/posts/337</link>
      <pubDate>Wed, 29 May 2024 14:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
