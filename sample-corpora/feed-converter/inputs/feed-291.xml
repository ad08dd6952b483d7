<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The caf&#xE9; reopens</title>
      <link>https://allotment.example/posts/523</link>
      <pubDate>Sun, 24 Aug 2025 13:00:00 GMT</pubDate>
      <author>News desk</author>
      <category>events</category>
    </item>
  </channel>
</rss>
