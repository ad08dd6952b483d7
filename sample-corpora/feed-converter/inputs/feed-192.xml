<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://bread.example/posts/886</link>
      <pubDate>Fri, 24 Jan 2025 01:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://bread.example/posts/151</link>
      <pubDate>Mon, 05 May 2025 13:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <category>notices</category>
    </item>
  </channel>
</rss>
