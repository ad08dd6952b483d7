<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://town.example/posts/270</link>
      <pubDate>Thu, 11 Jul 2024 05:00:00 GMT</pubDate>
      <author>Front office</author>
      <category>events</category>
      <category>food</category>
    </item>
  </channel>
</rss>
