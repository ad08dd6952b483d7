<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://town.example/posts/442</link>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://town.example/posts/363</link>
      <pubDate>Wed, 13 Aug 2025 16:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
