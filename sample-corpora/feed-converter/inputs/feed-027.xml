<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://harbour.example/posts/296</link>
      <pubDate>1735200000</pubDate>
      <description>More news soon.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
