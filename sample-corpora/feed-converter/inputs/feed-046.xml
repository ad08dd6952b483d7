<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://cycling.example/posts/340</link>
      <pubDate>Fri, 23 May 2025 18:00:00 GMT</pubDate>
      <author>Events team</author>
      <author>Picture desk</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://cycling.example/posts/411</link>
      <pubDate>Wed, 27 Aug 2025 05:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
