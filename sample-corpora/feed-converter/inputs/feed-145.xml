<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://bread.example/posts/836</link>
      <pubDate>1722394800</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
      <category>food</category>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://bread.example/posts/516</link>
      <pubDate>Fri, 02 Feb 2024 08:00:00 GMT</pubDate>
      <author>Events team</author>
      <category>outdoors</category>
      <category>food</category>
    </item>
  </channel>
</rss>
