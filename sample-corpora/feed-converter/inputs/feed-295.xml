<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://town.example/posts/851</link>
      <pubDate>Thu, 30 Oct 2025 23:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>events</category>
      <category>food</category>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://town.example/posts/411</link>
      <pubDate>Tue, 04 Mar 2025 21:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://town.example/posts/858</link>
      <pubDate>Tue, 08 Oct 2024 11:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
