<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://bread.example/posts/962</link>
      <pubDate>Sun, 07 Sep 2025 11:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://bread.example/posts/747</link>
      <pubDate>Mon, 28 Oct 2024 04:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
