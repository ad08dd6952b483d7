<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://cycling.example/posts/394</link>
      <author>Front office</author>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
  </channel>
</rss>
