<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://allotment.example/posts/770</link>
      <pubDate>Mon, 03 Mar 2025 12:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
