<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The evening class in pictures</title>
      <link>https://town.example/posts/861</link>
      <pubDate>Wed, 05 Jun 2024 04:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
