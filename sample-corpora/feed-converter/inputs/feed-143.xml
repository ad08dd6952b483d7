<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://cycling.example/posts/645"/>
    <updated>2025-03-19T01:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://cycling.example/posts/554"/>
    <updated>2024-07-18T17:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
</feed>
