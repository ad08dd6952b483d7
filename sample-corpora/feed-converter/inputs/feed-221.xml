<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://town.example/posts/728</link>
      <pubDate>Thu, 02 Jan 2025 13:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Places are limited.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
