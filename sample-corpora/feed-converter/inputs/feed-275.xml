<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://harbour.example/posts/810</link>
      <pubDate>Sat, 25 May 2024 04:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/853</link>
      <pubDate>Fri, 18 Apr 2025 01:00:00 GMT</pubDate>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
