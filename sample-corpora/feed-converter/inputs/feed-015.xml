<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://allotment.example/posts/469"/>
    <updated>2025-01-23T14:00:00.000Z</updated>
    <summary>Places are limited.</summary>
  </entry>
</feed>
