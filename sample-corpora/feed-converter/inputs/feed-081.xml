<rss version="2.0">
  <channel>
    <title>Allotment Diary</title>
    <link>https://allotment.example</link>
    <item>
      <title>The evening class needs volunteers</title>
      <link>https://allotment.example/posts/314</link>
      <pubDate>Fri, 16 Feb 2024 06:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>All are welcome.</description>
      <category>outdoors</category>
    </item>
    <item>
      <title>The repair shop needs volunteers</title>
      <link>https://allotment.example/posts/200</link>
      <pubDate>Fri, 11 Jul 2025 17:00:00 GMT</pubDate>
      <description>All are welcome.</description>
      <category>events</category>
      <category>notices</category>
    </item>
    <item>
      <title>The evening class returns next month</title>
      <link>https://allotment.example/posts/536</link>
      <pubDate>Thu, 21 Nov 2024 16:00:00 GMT</pubDate>
      <author>Events team</author>
      <description>More news soon.</description>
    </item>
  </channel>
</rss>
