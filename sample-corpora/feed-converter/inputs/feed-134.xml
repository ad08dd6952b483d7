<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://night.example/posts/808"/>
    <summary>More news soon.</summary>
    <category term="events"/>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://night.example/posts/534"/>
    <updated>2025-02-03T01:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
