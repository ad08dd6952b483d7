<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://bread.example/posts/990</link>
      <pubDate>Sun, 29 Jun 2025 15:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://bread.example/posts/533</link>
      <pubDate>Wed, 02 Apr 2025 12:00:00 GMT</pubDate>
      <author>Front office</author>
    </item>
  </channel>
</rss>
