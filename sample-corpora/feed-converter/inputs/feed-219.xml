<rss version="2.0">
  <channel>
    <title>Cycling Club</title>
    <link>https://cycling.example</link>
    <item>
      <title>The new footbridge opens on Monday</title>
      <link>https://cycling.example/posts/591</link>
      <pubDate>Mon, 22 Apr 2024 21:00:00 GMT</pubDate>
      <category>notices</category>
    </item>
    <item>
      <title>The evening class moves indoors</title>
      <link>https://cycling.example/posts/325</link>
      <pubDate>Thu, 09 Oct 2025 02:00:00 GMT</pubDate>
      <description><![CDATA[Tea & cake for < 2 pounds.]]></description>
    </item>
  </channel>
</rss>
