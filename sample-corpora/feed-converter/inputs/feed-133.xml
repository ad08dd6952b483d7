<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge opens on Monday</title>
    <link href="https://bread.example/posts/155"/>
    <updated>2025-09-04T17:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
