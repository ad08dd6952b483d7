<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://cycling.example/posts/698</link>
      <author>News desk</author>
      <description>More news soon.</description>
      <category>notices</category>
      <category>outdoors</category>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://cycling.example/posts/112</link>
      <pubDate>Wed, 20 Aug 2025 15:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
