<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://cycling.example/posts/290</link>
      <pubDate>Sat, 15 Jun 2024 02:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Entry is free.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
