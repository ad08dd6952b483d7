<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://allotment.example/posts/160"/>
    <updated>2024-07-27T06:00:00.000Z</updated>
  </entry>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://allotment.example/posts/724"/>
    <updated>2025-04-05T07:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://allotment.example/posts/437"/>
    <updated>2025-11-20T03:00:00.000Z</updated>
    <summary>Entry is free.</summary>
    <category term="events"/>
    <category term="notices"/>
  </entry>
</feed>
