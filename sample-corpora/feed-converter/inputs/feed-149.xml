<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop opens on Monday</title>
    <link href="https://harbour.example/posts/498"/>
    <updated>2025-10-24T22:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://harbour.example/posts/590"/>
    <updated>2025-10-16T15:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://harbour.example/posts/480"/>
    <updated>2025-02-21T07:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Bring a coat.</summary>
