<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://cycling.example/posts/518</link>
      <pubDate>Wed, 04 Jun 2025 21:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
