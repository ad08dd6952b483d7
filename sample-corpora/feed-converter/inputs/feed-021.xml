<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://cycling.example/posts/642</link>
      <pubDate>Thu, 29 Aug 2024 03:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
