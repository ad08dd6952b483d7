<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://cycling.example/posts/873</link>
      <author>Events team</author>
    </item>
  </channel>
</rss>
