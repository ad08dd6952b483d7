<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://cycling.example/posts/778</link>
      <pubDate>Fri, 22 Aug 2025 22:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://cycling.example/posts/536</link>
      <pubDate>Sun, 27 Apr 2025 04:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://cycling.example/posts/580</link>
      <pubDate>Sat, 01 Nov 2025 09:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
