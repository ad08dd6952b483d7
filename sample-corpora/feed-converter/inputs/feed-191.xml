<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The repair shop opens on Monday</title>
      <link>https://allotment.example/posts/277</link>
      <pubDate>Sun, 23 Jun 2024 08:00:00 GMT</pubDate>
      <author>Front office</author>
      <description>More news soon.</description>
    </item>
    <item>
      <title>The spring fair moves indoors</title>
      <link>https://allotment.example/posts/888</link>
      <pubDate>Mon, 31 Mar 2025 23:00:00 GMT</pubDate>
    </item>
  </channel>
</rss>
