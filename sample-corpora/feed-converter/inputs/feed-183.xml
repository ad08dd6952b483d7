<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/912</link>
      <pubDate>Fri, 15 Aug 2025 00:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://town.example/posts/700</link>
      <pubDate>Mon, 07 Jul 2025 18:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
