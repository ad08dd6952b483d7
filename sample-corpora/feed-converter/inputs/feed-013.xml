<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://allotment.example/posts/276</link>
      <pubDate>Mon, 12 Aug 2024 03:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
