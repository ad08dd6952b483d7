<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://harbour.example/posts/638</link>
      <pubDate>Sun, 02 Nov 2025 10:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://harbour.example/posts/494</link>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
