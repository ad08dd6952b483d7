<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://town.example/posts/640</link>
      <pubDate>Sat, 27 Jan 2024 10:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>More news soon.</description>
      <category>food</category>
    </item>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://town.example/posts/728</link>
      <pubDate>Sat, 06 Sep 2025 10:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://town.example/posts/511</link>
      <pubDate>Tue, 13 Aug 2024 21:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
