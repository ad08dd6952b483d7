<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://cycling.example/posts/888</link>
      <pubDate>Sat, 28 Dec 2024 11:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
