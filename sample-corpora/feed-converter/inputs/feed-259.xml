<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://harbour.example/posts/519</link>
      <pubDate>Tue, 27 Aug 2024 11:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>notices</category>
    </item>
    <item>
      <title>Our open day needs volunteers</title>
      <pubDate>Thu, 17 Oct 2024 10:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
