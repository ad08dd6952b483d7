<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://town.example/posts/810"/>
    <updated>2025-06-05T17:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
