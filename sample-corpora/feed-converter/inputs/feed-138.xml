<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day: questions &amp; answers</title>
      <link>https://town.example/posts/622</link>
      <pubDate>Wed, 22 Jan 2025 03:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
  </channel>
</rss>
