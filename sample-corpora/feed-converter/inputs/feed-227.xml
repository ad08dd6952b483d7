<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://town.example/posts/709"/>
    <updated>2024-05-26T12:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="notices"/>
  </entry>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://town.example/posts/702"/>
    <updated>1760551200</updated>
    <summary>Bring a coat.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
