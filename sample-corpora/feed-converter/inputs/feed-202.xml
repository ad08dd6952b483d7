<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://cycling.example/posts/449</link>
      <pubDate>Tue, 14 Jan 2025 05:00:00 GMT</pubDate>
      <author>News desk</author>
      <category>notices</category>
      <enclosure url="https://cycling.example/talk.mp3" length="10100000"/>
    </item>
  </channel>
</rss>
