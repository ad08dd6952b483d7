<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://town.example/posts/608</link>
      <pubDate>Fri, 25 Jul 2025 12:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
  </channel>
</rss>
