<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://harbour.example/posts/565</link>
      <pubDate>Sat, 07 Sep 2024 17:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://harbour.example/posts/232</link>
      <pubDate>Mon, 08 Sep 2025 17:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
