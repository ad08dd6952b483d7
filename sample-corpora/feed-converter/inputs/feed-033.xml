<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://allotment.example/posts/217</link>
      <pubDate>Wed, 30 Apr 2025 17:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
