<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://allotment.example/posts/275</link>
      <pubDate>Mon, 22 Sep 2025 08:00:00 GMT</pubDate>
      <description>More news soon.</description>
      <category>food</category>
    </item>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://allotment.example/posts/724</link>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
