<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://cycling.example/posts/933</link>
      <pubDate>Wed, 02 Apr 2025 02:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>notices</category>
      <category>food</category>
    </item>
    <item>
      <title>Our open day returns next month</title>
      <link>https://cycling.example/posts/213</link>
      <description>Bring a coat.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://cycling.example/posts/238</link>
      <pubDate>Sat, 08 Nov 2025 23:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
