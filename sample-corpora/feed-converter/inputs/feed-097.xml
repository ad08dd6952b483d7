<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://town.example/posts/720</link>
      <pubDate>Thu, 16 Oct 2025 08:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
