<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://harbour.example/posts/440</link>
      <pubDate>Thu, 26 Sep 2024 17:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>notices</category>
    </item>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://harbour.example/posts/712</link>
      <pubDate>Fri, 13 Jun 2025 09:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Entry is free.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
