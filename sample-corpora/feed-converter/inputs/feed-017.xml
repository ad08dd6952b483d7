<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://night.example/posts/695</link>
      <pubDate>Thu, 08 Feb 2024 13:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://night.example/posts/772</link>
      <pubDate>Sun, 10 Mar 2024 06:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://night.example/posts/381</link>
      <pubDate>Sat, 25 May 2024 19:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
      <enclosure url="https://night.example/talk.mp3" length="14000000"/>
    </item>
  </channel>
</rss>
