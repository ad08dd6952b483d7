<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://night.example/posts/566</link>
      <pubDate>Fri, 27 Dec 2024 08:00:00 GMT</pubDate>
    </item>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://night.example/posts/961</link>
      <pubDate>Wed, 02 Oct 2024 03:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
