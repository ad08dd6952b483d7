<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/487</link>
      <pubDate>Sat, 27 Sep 2025 14:00:00 GMT</pubDate>
      <description>More news soon.</description>
      <category>events</category>
      <category>food</category>
    </item>
  </channel>
</rss>
