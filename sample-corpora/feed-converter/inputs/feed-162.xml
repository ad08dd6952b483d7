<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://bread.example/posts/258</link>
      <author>Front office</author>
      <description>Bring a coat.</description>
      <category>notices</category>
    </item>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://bread.example/posts/665</link>
      <pubDate>Sat, 14 Sep 2024 14:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>events</category>
      <category>outdoors</category>
    </item>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://bread.example/posts/341</link>
      <pubDate>Thu, 06 Mar 2025 04:00:00 GMT</pubDate>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
