<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://cycling.example/posts/741"/>
    <updated>2025-10-11T09:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The new footbridge: questions &amp; answers</title>
    <link href="https://cycling.example/posts/120"/>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://cycling.example/posts/966"/>
    <updated>2024-08-27T01:00:00.000Z</updated>
    <author><name>Events team</name></author>
  </entry>
</feed>
