<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge opens on Monday</title>
    <link href="https://bread.example/posts/903"/>
    <updated>2024-12-04T12:00:00.000Z</updated>
    <category term="notices"/>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://bread.example/posts/366"/>
    <updated>2025-06-30T04:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
