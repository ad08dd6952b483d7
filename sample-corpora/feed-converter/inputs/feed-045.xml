<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>A new fa&#231;ade</title>
      <link>https://allotment.example/posts/476</link>
      <pubDate>Sun, 24 Aug 2025 17:00:00 GMT</pubDate>
      <author>Events team</author>
    </item>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://allotment.example/posts/934</link>
      <description>Places are limited.</description>
    </item>
    <item>
      <title>The evening class opens on Monday</title>
      <link>https://allotment.example/posts/795</link>
      <pubDate>Wed, 13 Mar 2024 16:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>More news soon.</description>
      <category>notices</category>
    </item>
  </channel>
</rss>
