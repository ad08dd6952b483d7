<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The new footbridge opens on Monday</title>
    <link href="https://allotment.example/posts/457"/>
    <updated>2024-02-05T18:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://allotment.example/posts/780"/>
    <updated>2025-10-13T04:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://allotment.example/posts/346"/>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
