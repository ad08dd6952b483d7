<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://harbour.example/posts/240</link>
      <pubDate>Sun, 23 Jun 2024 21:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://harbour.example/posts/529</link>
      <pubDate>Thu, 10 Apr 2025 07:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
