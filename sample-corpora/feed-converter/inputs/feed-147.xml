<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://cycling.example/posts/728</link>
      <author>Front office</author>
    </item>
  </channel>
</rss>
