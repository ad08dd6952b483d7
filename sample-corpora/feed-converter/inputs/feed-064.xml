<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://allotment.example/posts/800</link>
      <pubDate>Sat, 06 Apr 2024 23:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://allotment.example/posts/273</link>
      <pubDate>Mon, 10 Mar 2025 22:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
