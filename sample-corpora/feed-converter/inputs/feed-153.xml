<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://allotment.example/posts/269"/>
    <updated>2024-06-22T20:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Places are limited.</summary>
    <category term="events"/>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://allotment.example/posts/623"/>
    <updated>2024-12-03T22:00:00.000Z</updated>
  </entry>
  <entry>
    <title>Jalape&#241;o harvest</title>
    <link href="https://allotment.example/posts/686"/>
    <updated>2025-08-18T10:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
