<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/597</link>
      <pubDate>Tue, 07 Oct 2025 02:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://town.example/posts/195</link>
      <pubDate>Sat, 17 May 2025 02:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
