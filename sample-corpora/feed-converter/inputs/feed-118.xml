<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://harbour.example/posts/359</link>
      <pubDate>Tue, 29 Oct 2024 22:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
