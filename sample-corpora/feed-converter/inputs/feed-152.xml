<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://night.example/posts/879</link>
      <pubDate>Sat, 10 Feb 2024 23:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <category>events</category>
    </item>
    <item>
      <title>Our open day: questions &amp; answers</title>
      <link>https://night.example/posts/963</link>
      <pubDate>Tue, 15 Apr 2025 23:00:00 GMT</pubDate>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://night.example/posts/775</link>
      <pubDate>Tue, 21 Jan 2025 04:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>All are welcome.</description>
    </item>
  </channel>
</rss>
