<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://bread.example/posts/805</link>
      <pubDate>Sun, 24 Mar 2024 06:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://bread.example/posts/763</link>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
