<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://bread.example/posts/730</link>
      <pubDate>Mon, 01 Jul 2024 22:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
