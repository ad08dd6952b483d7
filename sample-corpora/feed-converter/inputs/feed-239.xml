<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://harbour.example/posts/159</link>
      <pubDate>Sun, 23 Jun 2024 06:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://harbour.example/posts/645</link>
      <pubDate>Wed, 21 May 2025 04:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/104</link>
      <pubDate>Tue, 03 Jun 2025 23:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
