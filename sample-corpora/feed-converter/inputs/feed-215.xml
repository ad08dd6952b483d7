<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://bread.example/posts/765</link>
      <pubDate>Sat, 01 Nov 2025 13:00:00 GMT</pubDate>
      <description>Places are limited.</description>
      <category>food</category>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://bread.example/posts/567</link>
      <pubDate>Fri, 22 Nov 2024 05:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>Entry is free.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
