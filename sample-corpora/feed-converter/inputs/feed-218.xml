<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://cycling.example/posts/871</link>
      <pubDate>Fri, 13 Sep 2024 00:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
