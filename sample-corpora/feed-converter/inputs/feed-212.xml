<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://harbour.example/posts/114</link>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
