<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://town.example/posts/482</link>
      <pubDate>Tue, 17 Jun 2025 11:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://town.example/posts/935</link>
      <pubDate>Fri, 08 Mar 2024 08:00:00 GMT</pubDate>
      <category>notices</category>
    </item>
  </channel>
</rss>
