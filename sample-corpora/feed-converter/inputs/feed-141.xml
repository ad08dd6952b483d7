<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://cycling.example/posts/562</link>
      <pubDate>Thu, 18 Jul 2024 05:00:00 GMT</pubDate>
      <author>News desk</author>
      <category>events</category>
    </item>
  </channel>
</rss>
