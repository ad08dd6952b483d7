<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class in pictures</title>
      <link>https://night.example/posts/614</link>
      <pubDate>Tue, 12 Aug 2025 12:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>outdoors</category>
      <category>food</category>
    </item>
  </channel>
</rss>
