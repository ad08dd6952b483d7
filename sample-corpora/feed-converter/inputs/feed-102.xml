<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The repair shop moves indoors</title>
      <link>https://night.example/posts/929</link>
      <author>Front office</author>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
