<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>/posts/665</link>
      <author>Events team</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://town.example/posts/784</link>
      <pubDate>Sun, 15 Jun 2025 01:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
