<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://town.example/posts/198</link>
      <pubDate>Wed, 28 Feb 2024 13:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
