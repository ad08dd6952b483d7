<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://town.example/posts/540</link>
      <pubDate>Tue, 03 Jun 2025 18:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://town.example/posts/160</link>
      <author>Front office</author>
      <category>events</category>
      <category>food</category>
    </item>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://town.example/posts/507</link>
      <pubDate>Fri, 13 Sep 2024 23:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
