<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://allotment.example/posts/881</link>
      <pubDate>Fri, 14 Mar 2025 15:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
