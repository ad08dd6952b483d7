<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>DO NOT PUBLISH: The evening class is cancelled</title>
      <link>https://town.example/posts/370</link>
      <pubDate>Fri, 22 Mar 2024 21:00:00 GMT</pubDate>
      <description>More news soon.</description>
      <draft>yes</draft>
    </item>
  </channel>
</rss>
