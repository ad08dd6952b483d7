<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://harbour.example/posts/409</link>
      <pubDate>Wed, 10 Jan 2024 03:00:00 GMT</pubDate>
      <author>Events team</author>
      <category>food</category>
    </item>
  </channel>
</rss>
