<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://night.example/posts/929</link>
      <pubDate>Wed, 07 Aug 2024 20:00:00 GMT</pubDate>
      <enclosure url="https://night.example/talk.mp3" length="25300000"/>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://night.example/posts/368</link>
      <pubDate>Fri, 14 Mar 2025 21:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
