<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://cycling.example/posts/333</link>
      <pubDate>Fri, 12 Jul 2024 14:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
