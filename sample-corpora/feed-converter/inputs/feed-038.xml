<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://bread.example/posts/817</link>
      <pubDate>Sun, 01 Dec 2024 00:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://bread.example/posts/476</link>
      <pubDate>Thu, 21 Mar 2024 16:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
