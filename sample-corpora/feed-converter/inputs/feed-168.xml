<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://harbour.example/posts/106</link>
      <pubDate>Fri, 17 Oct 2025 15:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
  </channel>
</rss>
