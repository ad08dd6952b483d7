<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>DO NOT PUBLISH: Our open day is cancelled</title>
      <link>https://allotment.example/posts/979</link>
      <pubDate>Sun, 12 Oct 2025 01:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Entry is free.</description>
      <category>notices</category>
      <draft>yes</draft>
    </item>
  </channel>
</rss>
