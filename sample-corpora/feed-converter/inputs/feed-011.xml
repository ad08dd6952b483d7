<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://cycling.example/posts/457</link>
      <pubDate>Fri, 06 Dec 2024 10:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
