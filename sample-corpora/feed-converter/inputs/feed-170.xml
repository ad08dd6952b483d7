<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://allotment.example/posts/325</link>
      <pubDate>Sat, 09 Nov 2024 15:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
