<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The evening class: questions &amp; answers</title>
      <link>https://night.example/posts/193</link>
      <pubDate>Mon, 16 Dec 2024 03:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>food</category>
    </item>
    <item>
      <title>The new footbridge in pictures</title>
      <link>https://night.example/posts/399</link>
      <pubDate>Fri, 29 Mar 2024 18:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>events</category>
    </item>
  </channel>
</rss>
