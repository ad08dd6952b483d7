<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://cycling.example/posts/617</link>
      <pubDate>Wed, 11 Dec 2024 07:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
