<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://night.example/posts/815</link>
      <pubDate>Thu, 13 Jun 2024 14:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://night.example/posts/306</link>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://night.example/posts/900</link>
    </item>
  </channel>
</rss>
