<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://night.example/posts/281</link>
      <pubDate>Thu, 06 Feb 2025 14:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://night.example/posts/443</link>
      <pubDate>Thu, 16 Jan 2025 11:00:00 GMT</pubDate>
      <author>Front office</author>
      <category>notices</category>
    </item>
  </channel>
</rss>
