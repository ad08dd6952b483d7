<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The repair shop returns next month</title>
      <link>https://town.example/posts/128</link>
      <author>Events team</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://town.example/posts/637</link>
      <pubDate>Thu, 11 Jan 2024 15:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
