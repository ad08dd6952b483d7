<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair opens on Monday</title>
    <link href="https://harbour.example/posts/607"/>
    <updated>2025-11-17T21:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
