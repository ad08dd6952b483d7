<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://allotment.example/posts/294</link>
      <pubDate>Mon, 27 Jan 2025 02:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
  </channel>
</rss>
