<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://cycling.example/posts/338"/>
    <updated>2024-06-14T21:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
    <category term="notices"/>
  </entry>
</feed>
