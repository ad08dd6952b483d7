<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://night.example/posts/262</link>
      <pubDate>Sat, 13 Jan 2024 00:00:00 GMT</pubDate>
      <author>Events team</author>
      <category>notices</category>
      <enclosure url="https://night.example/talk.mp3" length="25600000"/>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://night.example/posts/632</link>
      <pubDate>Fri, 20 Dec 2024 01:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
