<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://harbour.example/posts/270</link>
      <pubDate>Sun, 16 Feb 2025 21:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://harbour.example/posts/907</link>
      <pubDate>Sat, 08 Jun 2024 18:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
  </channel>
</rss>
