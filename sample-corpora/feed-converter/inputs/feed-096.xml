<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge needs volunteers</title>
    <link href="https://bread.example/posts/198"/>
    <updated>2025-04-23T10:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
