<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://harbour.example/posts/771</link>
      <pubDate>Wed, 25 Dec 2024 03:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>food</category>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://harbour.example/posts/933</link>
      <pubDate>Tue, 19 Nov 2024 20:00:00 GMT</pubDate>
      <enclosure url="https://harbour.example/talk.mp3" length="31000000"/>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://harbour.example/posts/674</link>
      <pubDate>Wed, 16 Oct 2024 09:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
