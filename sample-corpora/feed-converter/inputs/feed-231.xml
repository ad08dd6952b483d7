<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://town.example/posts/492</link>
      <pubDate>Fri, 19 Apr 2024 00:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
      <category>food</category>
    </item>
    <item>
      <title>The new footbridge returns next month</title>
      <link>https://town.example/posts/634</link>
      <pubDate>Sun, 02 Jun 2024 22:00:00 GMT</pubDate>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
    </item>
  </channel>
</rss>
