<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://night.example/posts/889</link>
      <pubDate>Fri, 17 Oct 2025 12:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
  </channel>
</rss>
