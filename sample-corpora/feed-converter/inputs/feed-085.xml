<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://cycling.example/posts/271</link>
      <pubDate>Sat, 11 Oct 2025 20:00:00 GMT</pubDate>
      <category>notices</category>
    </item>
  </channel>
</rss>
