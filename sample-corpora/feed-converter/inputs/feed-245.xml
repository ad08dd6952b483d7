<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://town.example/posts/933</link>
      <pubDate>Sat, 28 Sep 2024 06:00:00 GMT</pubDate>
      <author>News desk</author>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://town.example/posts/602</link>
      <pubDate>Mon, 27 May 2024 22:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
