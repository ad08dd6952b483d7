<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://cycling.example/posts/694</link>
      <pubDate>Wed, 18 Sep 2024 12:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
