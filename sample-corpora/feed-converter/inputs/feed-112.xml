<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://night.example/posts/763"/>
    <updated>2025-09-15T06:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://night.example/posts/839"/>
    <updated>2024-09-03T04:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>More news soon.</summary>
  </entry>
</feed>
