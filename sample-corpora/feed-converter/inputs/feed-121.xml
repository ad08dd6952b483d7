<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://bread.example/posts/736</link>
      <pubDate>Mon, 10 Jun 2024 18:00:00 GMT</pubDate>
      <category>outdoors</category>
    </item>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://bread.example/posts/404</link>
      <pubDate>Fri, 13 Sep 2024 14:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>events</category>
      <category>notices</category>
    </item>
  </channel>
</rss>
