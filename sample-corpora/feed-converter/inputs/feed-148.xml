<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://cycling.example/posts/698</link>
      <description>Bring a coat.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://cycling.example/posts/882</link>
      <pubDate>Sat, 13 Apr 2024 07:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Entry is free.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://cycling.example/posts/226</link>
      <pubDate>Fri, 25 Apr 2025 18:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
