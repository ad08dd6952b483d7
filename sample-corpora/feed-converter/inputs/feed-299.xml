<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class in pictures</title>
      <link>https://harbour.example/posts/580</link>
      <pubDate>Sun, 28 Jul 2024 22:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://harbour.example/posts/245</link>
      <pubDate>Tue, 06 Feb 2024 09:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
