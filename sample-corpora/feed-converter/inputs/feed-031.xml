<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://cycling.example/posts/410</link>
      <pubDate>Thu, 25 Sep 2025 11:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
