<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://allotment.example/posts/561</link>
      <pubDate>Sun, 17 Mar 2024 10:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The new footbridge: questions &amp; answers</title>
      <link>https://allotment.example/posts/676</link>
      <pubDate>Mon, 16 Sep 2024 11:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
