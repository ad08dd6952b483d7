<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://night.example/posts/655"/>
    <updated>2025-11-09T09:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
    <category term="food"/>
  </entry>
</feed>
