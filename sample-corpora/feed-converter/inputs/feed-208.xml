<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://allotment.example/posts/733</link>
      <pubDate>Mon, 09 Dec 2024 16:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://allotment.example/posts/498</link>
      <pubDate>Wed, 31 Jul 2024 18:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>/posts/885</link>
      <pubDate>Mon, 18 Nov 2024 06:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Places are limited.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
