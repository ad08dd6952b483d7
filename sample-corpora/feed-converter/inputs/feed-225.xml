<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://allotment.example/posts/217</link>
      <pubDate>Sun, 01 Sep 2024 02:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://allotment.example/posts/270</link>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
