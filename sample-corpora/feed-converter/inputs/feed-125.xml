<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://cycling.example/posts/196</link>
      <description>Places are limited.</description>
      <category>events</category>
    </item>
    <item>
      <title>The evening class in pictures</title>
      <link>https://cycling.example/posts/867</link>
      <pubDate>Sun, 03 Mar 2024 02:00:00 GMT</pubDate>
      <description>Entry is free.</description>
      <category>notices</category>
      <category>food</category>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://cycling.example/posts/228</link>
      <author>Front office</author>
      <description>Entry is free.</description>
    </item>
  </channel>
</rss>
