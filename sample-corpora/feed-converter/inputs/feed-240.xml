<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The spring fair opens on Monday</title>
      <link>https://allotment.example/posts/569</link>
      <pubDate>Sun, 24 Nov 2024 16:00:00 GMT</pubDate>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://allotment.example/posts/733</link>
      <pubDate>Tue, 25 Mar 2025 06:00:00 GMT</pubDate>
      <category>food</category>
    </item>
  </channel>
</rss>
