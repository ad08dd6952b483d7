<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://cycling.example/posts/639"/>
    <summary>More news soon.</summary>
    <category term="events"/>
  </entry>
</feed>
