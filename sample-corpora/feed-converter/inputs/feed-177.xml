<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://cycling.example/posts/448"/>
    <updated>2025-03-05T12:00:00.000Z</updated>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The new footbridge opens on Monday</title>
    <link href="https://cycling.example/posts/430"/>
    <updated>2025-03-08T03:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="events"/>
  </entry>
</feed>
