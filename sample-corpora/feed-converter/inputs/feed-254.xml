<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://bread.example/posts/824</link>
      <pubDate>Mon, 16 Jun 2025 22:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
      <enclosure url="https://bread.example/talk.mp3" length="3100000"/>
    </item>
  </channel>
</rss>
