<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://allotment.example/posts/411"/>
    <updated>2025-06-26T10:00:00.000Z</updated>
    <summary>Places are limited.</summary>
  </entry>
</feed>
