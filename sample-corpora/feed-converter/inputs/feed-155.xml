<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Jalape&#xF1;o harvest</title>
      <link>https://allotment.example/posts/165</link>
      <pubDate>Tue, 30 Sep 2025 17:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://allotment.example/posts/853</link>
      <pubDate>Wed, 14 Feb 2024 02:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://allotment.example/posts/526</link>
      <pubDate>Tue, 01 Oct 2024 13:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
