<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://cycling.example/posts/440"/>
    <updated>2024-01-26T11:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
