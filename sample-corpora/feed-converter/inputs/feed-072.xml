<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://town.example/posts/641</link>
      <pubDate>Thu, 14 Aug 2025 04:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://town.example/posts/394</link>
      <pubDate>Sat, 20 Jul 2024 19:00:00 GMT</pubDate>
      <category>events</category>
    </item>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://town.example/posts/311</link>
      <pubDate>Thu, 15 Aug 2024 06:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
  </channel>
</rss>
