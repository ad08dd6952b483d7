<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://bread.example/posts/447</link>
      <pubDate>Thu, 24 Jul 2025 07:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
    <item>
      <title>A cr&#xEA;pe stall</title>
      <link>https://bread.example/posts/107</link>
      <pubDate>Thu, 01 Feb 2024 14:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
