<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Jalape&#241;o harvest</title>
      <link>https://town.example/posts/651</link>
      <author>Events team</author>
    </item>
  </channel>
</rss>
