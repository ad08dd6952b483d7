<rss version="2.0">
  <channel>
    <title>Bread Journal</title>
    <link>https://bread.example</link>
    <item>
      <title>The spring fair needs volunteers</title>
      <link>https://bread.example/posts/704</link>
    </item>
  </channel>
</rss>
