<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://allotment.example/posts/857</link>
      <pubDate>Sat, 04 Oct 2025 13:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
