<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>Our open day returns next month</title>
      <link>https://bread.example/posts/668</link>
      <author>News desk</author>
      <description>Places are limited.</description>
      <enclosure url="https://bread.example/talk.mp3" length="18300000"/>
    </item>
  </channel>
</rss>
