<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://bread.example/posts/824</link>
      <pubDate>Thu, 20 Feb 2025 09:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://bread.example/posts/747</link>
      <pubDate>Fri, 30 Aug 2024 16:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://bread.example/posts/257</link>
      <pubDate>Tue, 11 Jun 2024 14:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
