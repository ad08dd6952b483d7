<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://town.example/posts/808</link>
      <pubDate>Wed, 09 Oct 2024 23:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
  </channel>
</rss>
