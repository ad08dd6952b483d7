<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://bread.example/posts/228</link>
      <pubDate>Mon, 23 Dec 2024 23:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://bread.example/posts/396</link>
      <pubDate>Tue, 08 Oct 2024 16:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>All are welcome.</description>
    </item>
    <item>
      <title>The spring fair returns next month</title>
      <link>https://bread.example/posts/465</link>
      <pubDate>Thu, 20 Feb 2025 22:00:00 GMT</pubDate>
      <author>Front office</author>
      <enclosure url="https://bread.example/talk.mp3" length="18200000"/>
    </item>
  </channel>
</rss>
