<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class in pictures</title>
      <link>https://harbour.example/posts/137</link>
      <pubDate>Sat, 21 Jun 2025 11:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <enclosure url="https://harbour.example/talk.mp3" length="22400000"/>
    </item>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://harbour.example/posts/774</link>
      <pubDate>Thu, 19 Dec 2024 06:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
  </channel>
</rss>
