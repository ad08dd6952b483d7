<rss version="2.0">
  <channel>
    <title>Town Library</title>
    <link>https://town.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://town.example/posts/834</link>
      <pubDate>Mon, 02 Jun 2025 15:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>More news soon.</description>
    </item>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://town.example/posts/803</link>
      <pubDate>Wed, 10 Sep 2025 07:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Places are limited.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
