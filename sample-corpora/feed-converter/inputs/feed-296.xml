<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class returns next month</title>
      <link>https://cycling.example/posts/160</link>
      <pubDate>Wed, 22 Oct 2025 21:00:00 GMT</pubDate>
      <author>Events team</author>
      <author>Front office</author>
      <category>notices</category>
    </item>
  </channel>
</rss>
