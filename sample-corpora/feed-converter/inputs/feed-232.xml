<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://night.example/posts/628</link>
      <pubDate>Wed, 26 Mar 2025 17:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://night.example/posts/332</link>
      <pubDate>Thu, 09 Jan 2025 14:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://night.example/posts/363</link>
      <pubDate>Fri, 13 Sep 2024 10:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
