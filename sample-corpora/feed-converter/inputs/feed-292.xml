<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://harbour.example/posts/413</link>
      <pubDate>Mon, 16 Sep 2024 19:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://harbour.example/posts/756</link>
      <pubDate>Wed, 15 Oct 2025 15:00:00 GMT</pubDate>
      <description>More news soon.</description>
      <enclosure url="https://harbour.example/talk.mp3" length="4800000"/>
    </item>
  </channel>
</rss>
