<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://cycling.example/posts/345"/>
    <updated>2025-11-14T11:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Entry is free.</summary>
  </entry>
</feed>
