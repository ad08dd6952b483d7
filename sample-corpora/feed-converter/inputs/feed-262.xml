<rss version="2.0">
  <channel>
    <title>Night Sky Notes</title>
    <link>https://night.example</link>
    <item>
      <title>The new footbridge moves indoors</title>
      <link>https://night.example/posts/165</link>
      <pubDate>Wed, 09 Jul 2025 18:00:00 GMT</pubDate>
      <description>Entry is free.</description>
