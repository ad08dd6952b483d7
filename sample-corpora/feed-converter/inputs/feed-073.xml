<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://cycling.example/posts/161</link>
      <pubDate>Fri, 29 Mar 2024 17:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
