<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://night.example/posts/237</link>
      <pubDate>Sun, 17 Nov 2024 20:00:00 GMT</pubDate>
      <author>News desk</author>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
    </item>
  </channel>
</rss>
