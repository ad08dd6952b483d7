<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>Our open day in pictures</title>
      <link>https://town.example/posts/327</link>
      <pubDate>Mon, 04 Nov 2024 13:00:00 GMT</pubDate>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/638</link>
      <pubDate>Sun, 07 Jul 2024 07:00:00 GMT</pubDate>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://town.example/posts/293</link>
      <pubDate>Thu, 04 Jan 2024 16:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
      <category>events</category>
      <category>notices</category>
    </item>
  </channel>
</rss>
