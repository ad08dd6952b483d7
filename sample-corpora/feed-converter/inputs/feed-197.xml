<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://cycling.example/posts/906</link>
      <pubDate>Fri, 27 Jun 2025 03:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://cycling.example/posts/473</link>
      <pubDate>Thu, 17 Oct 2024 13:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
