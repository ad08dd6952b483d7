<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/507</link>
      <pubDate>Sat, 11 May 2024 12:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://harbour.example/posts/773</link>
      <pubDate>Thu, 02 Oct 2025 09:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
