<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The repair shop in pictures</title>
      <link>https://allotment.example/posts/245</link>
      <pubDate>Wed, 19 Mar 2025 22:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
    <item>
      <title>Our open day in pictures</title>
      <link>https://allotment.example/posts/415</link>
      <pubDate>Mon, 20 May 2024 13:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
      <category>outdoors</category>
    </item>
  </channel>
</rss>
