<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://town.example/posts/727</link>
      <pubDate>Fri, 30 May 2025 23:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
    </item>
    <item>
      <title>Our open day opens on Monday</title>
      <link>https://town.example/posts/980</link>
      <pubDate>Wed, 25 Jun 2025 08:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
