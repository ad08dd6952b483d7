<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The repair shop moves indoors</title>
    <link href="https://night.example/posts/510"/>
    <updated>2025-02-20T18:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://night.example/posts/311"/>
    <updated>2025-11-26T01:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
