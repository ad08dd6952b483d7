<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class in pictures</title>
      <link>https://night.example/posts/551</link>
      <pubDate>Sat, 04 Oct 2025 14:00:00 GMT</pubDate>
      <author>News desk</author>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://night.example/posts/368</link>
      <pubDate>Sat, 15 Nov 2025 14:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
      <category>food</category>
    </item>
  </channel>
</rss>
