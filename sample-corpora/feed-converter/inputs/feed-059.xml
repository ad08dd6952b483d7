<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>Our open day needs volunteers</title>
      <link>https://cycling.example/posts/746</link>
      <pubDate>Mon, 28 Jul 2025 18:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://cycling.example/posts/136</link>
      <pubDate>Fri, 26 Jan 2024 08:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>More news soon.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
