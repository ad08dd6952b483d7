<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://town.example/posts/624</link>
      <pubDate>Thu, 11 Jul 2024 03:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://town.example/posts/388</link>
      <pubDate>Mon, 18 Aug 2025 02:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>notices</category>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
