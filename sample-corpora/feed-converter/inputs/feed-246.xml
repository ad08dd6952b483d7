<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://harbour.example/posts/174</link>
      <pubDate>Tue, 01 Oct 2024 11:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
