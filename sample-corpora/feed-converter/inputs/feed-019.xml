<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://harbour.example/posts/294"/>
    <updated>2025-06-21T05:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
