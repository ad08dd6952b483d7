<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://night.example/posts/656</link>
      <pubDate>Sun, 02 Jun 2024 23:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
