<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/945</link>
      <pubDate>Sun, 24 Mar 2024 16:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
