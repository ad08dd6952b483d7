<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://allotment.example/posts/303</link>
      <pubDate>Thu, 25 Jul 2024 23:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
