<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>Our open day opens on Monday</title>
    <link href="https://town.example/posts/194"/>
    <updated>2025-03-03T00:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
