<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://bread.example/posts/540</link>
      <pubDate>Fri, 26 Apr 2024 02:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://bread.example/posts/851</link>
      <pubDate>Mon, 03 Feb 2025 04:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://bread.example/posts/859</link>
      <pubDate>Sun, 02 Feb 2025 20:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
