<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair: questions &amp; answers</title>
      <link>https://bread.example/posts/361</link>
      <pubDate>Thu, 26 Dec 2024 07:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>outdoors</category>
      <category>food</category>
    </item>
    <item>
      <title>The new footbridge needs volunteers</title>
      <link>https://bread.example/posts/139</link>
      <pubDate>Fri, 04 Apr 2025 14:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Entry is free.</description>
      <category>notices</category>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://bread.example/posts/457</link>
      <pubDate>Thu, 07 Mar 2024 17:00:00 GMT</pubDate>
      <author>News desk</author>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
