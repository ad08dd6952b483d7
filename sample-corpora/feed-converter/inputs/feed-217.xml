<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://town.example/posts/370</link>
      <pubDate>Mon, 17 Mar 2025 20:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
