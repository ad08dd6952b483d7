<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://night.example/posts/951"/>
    <updated>2024-11-04T12:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
