<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://night.example/posts/332</link>
      <pubDate>Thu, 05 Dec 2024 00:00:00 GMT</pubDate>
      <author>Picture desk</author>
      <description>All are welcome.</description>
      <category>food</category>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://night.example/posts/177</link>
      <pubDate>Mon, 15 Jan 2024 05:00:00 GMT</pubDate>
      <author>Events team</author>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
    <item>
      <title>Our open day moves indoors</title>
      <link>https://night.example/posts/626</link>
      <pubDate>Tue, 18 Feb 2025 06:00:00 GMT</pubDate>
      <author>Front office</author>
      <category>events</category>
    </item>
  </channel>
</rss>
