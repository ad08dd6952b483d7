<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://town.example/posts/505</link>
      <pubDate>Tue, 02 Apr 2024 03:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
