<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge: questions &amp; answers</title>
      <link>https://bread.example/posts/432</link>
      <pubDate>Mon, 03 Mar 2025 16:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://bread.example/posts/174</link>
      <pubDate>Mon, 29 Jul 2024 11:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
