<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/737</link>
      <pubDate>Sun, 21 Jan 2024 11:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The evening class returns next month</title>
      <link>https://harbour.example/posts/462</link>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
