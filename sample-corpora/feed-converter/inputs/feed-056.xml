<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://cycling.example/posts/192</link>
      <pubDate>Sat, 10 Feb 2024 10:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://cycling.example/posts/615</link>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
