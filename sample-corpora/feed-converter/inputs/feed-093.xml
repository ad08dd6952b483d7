<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://cycling.example/posts/594</link>
      <pubDate>Wed, 14 May 2025 16:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://cycling.example/posts/552</link>
      <pubDate>Wed, 06 Aug 2025 17:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://cycling.example/posts/413</link>
      <pubDate>Wed, 09 Apr 2025 01:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
