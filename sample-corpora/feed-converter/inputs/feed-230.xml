<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://night.example/posts/442</link>
      <pubDate>Mon, 16 Dec 2024 14:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://night.example/posts/856</link>
      <pubDate>Fri, 14 Feb 2025 20:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://night.example/posts/982</link>
      <pubDate>Thu, 04 Apr 2024 19:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
