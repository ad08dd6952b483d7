<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://harbour.example/posts/555</link>
      <pubDate>Fri, 03 May 2024 18:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://harbour.example/posts/154</link>
      <pubDate>Thu, 20 Nov 2025 13:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/519</link>
      <pubDate>Fri, 07 Nov 2025 04:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
  </channel>
</rss>
