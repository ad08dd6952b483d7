<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://town.example/posts/192</link>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://town.example/posts/173</link>
      <pubDate>Mon, 05 Aug 2024 02:00:00 GMT</pubDate>
      <author>Front office</author>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://town.example/posts/421</link>
      <pubDate>Wed, 28 Aug 2024 18:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
