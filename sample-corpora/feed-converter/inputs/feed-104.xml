<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://harbour.example/posts/429</link>
      <pubDate>Tue, 16 Jan 2024 07:00:00 GMT</pubDate>
      <author>Events team</author>
      <category>notices</category>
    </item>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://harbour.example/posts/379</link>
      <pubDate>Wed, 23 Oct 2024 19:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://harbour.example/posts/204</link>
      <pubDate>Tue, 20 May 2025 15:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
