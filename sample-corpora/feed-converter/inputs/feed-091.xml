<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://cycling.example/posts/134</link>
      <pubDate>Sat, 10 Aug 2024 06:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
      <category>events</category>
    </item>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://cycling.example/posts/820</link>
      <pubDate>Wed, 19 Feb 2025 05:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
