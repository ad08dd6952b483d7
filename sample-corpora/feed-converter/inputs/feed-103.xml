<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The evening class in pictures</title>
      <pubDate>Mon, 21 Jul 2025 20:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
  </channel>
</rss>
