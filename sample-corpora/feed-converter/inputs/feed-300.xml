<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://town.example/posts/371"/>
    <updated>2025-02-27T04:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
</feed>
