<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://allotment.example/posts/670</link>
      <pubDate>Fri, 18 Oct 2024 05:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://allotment.example/posts/927</link>
      <pubDate>Sun, 19 May 2024 20:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
