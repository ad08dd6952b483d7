<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://night.example/posts/599</link>
      <pubDate>Tue, 28 May 2024 16:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
