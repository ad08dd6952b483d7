<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://cycling.example/posts/422</link>
      <pubDate>Fri, 19 Sep 2025 11:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The evening class returns next month</title>
      <link>https://cycling.example/posts/984</link>
      <pubDate>Sat, 08 Feb 2025 23:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://cycling.example/posts/500</link>
      <pubDate>Thu, 08 Feb 2024 03:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
