<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://harbour.example/posts/137</link>
      <pubDate>Sun, 03 Nov 2024 22:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>More news soon.</description>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://harbour.example/posts/737</link>
      <pubDate>Thu, 12 Sep 2024 10:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
