<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://bread.example/posts/759</link>
      <pubDate>Tue, 05 Aug 2025 18:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Entry is free.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
