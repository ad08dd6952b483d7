<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The repair shop moves indoors</title>
    <link href="https://allotment.example/posts/221"/>
    <updated>2025-01-19T08:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://allotment.example/posts/750"/>
    <updated>2025-03-13T12:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
