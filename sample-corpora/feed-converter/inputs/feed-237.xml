<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://bread.example/posts/671"/>
    <updated>2024-07-27T21:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://bread.example/posts/365"/>
    <updated>2025-05-12T07:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="https://bread.example/posts/365"/>
    <updated>2025-01-24T10:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
