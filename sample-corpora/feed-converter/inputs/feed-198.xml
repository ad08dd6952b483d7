<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://town.example/posts/865</link>
      <pubDate>Tue, 08 Apr 2025 04:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://town.example/posts/674</link>
      <pubDate>1754107200</pubDate>
      <author>Picture desk</author>
      <description>More news soon.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
