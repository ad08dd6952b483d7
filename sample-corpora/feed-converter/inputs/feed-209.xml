<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://harbour.example/posts/839</link>
      <pubDate>Sat, 13 Apr 2024 08:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://harbour.example/posts/552</link>
      <pubDate>Wed, 19 Jun 2024 07:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
