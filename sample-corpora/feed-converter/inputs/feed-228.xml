<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://town.example/posts/806</link>
      <pubDate>Fri, 14 Feb 2025 13:00:00 GMT</pubDate>
      <description>More news soon.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://town.example/posts/470</link>
      <pubDate>Fri, 22 Aug 2025 07:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
