<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://harbour.example/posts/967</link>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
  </channel>
</rss>
