<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://cycling.example/posts/613"/>
    <updated>2024-09-24T22:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://cycling.example/posts/585"/>
    <updated>2024-08-15T11:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
