<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://allotment.example/posts/352</link>
      <pubDate>Sat, 14 Jun 2025 02:00:00 GMT</pubDate>
      <author>News desk</author>
      <category>events</category>
    </item>
  </channel>
</rss>
