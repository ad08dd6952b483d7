<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://allotment.example/posts/183</link>
      <pubDate>Sat, 02 Aug 2025 21:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
