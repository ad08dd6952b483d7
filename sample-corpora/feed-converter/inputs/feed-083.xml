<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://town.example/posts/728"/>
    <updated>2024-03-29T19:00:00.000Z</updated>
    <author><name>Events team</name></author>
  </entry>
</feed>
