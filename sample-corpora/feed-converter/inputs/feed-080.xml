<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The spring fair: questions &amp; answers</title>
    <link href="https://allotment.example/posts/922"/>
    <updated>2024-07-20T09:00:00.000Z</updated>
  </entry>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://allotment.example/posts/903"/>
    <updated>2024-06-17T05:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://allotment.example/posts/244"/>
    <updated>2025-07-01T04:00:00.000Z</updated>
  </entry>
</feed>
