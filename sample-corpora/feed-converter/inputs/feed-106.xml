<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The repair shop opens on Monday</title>
    <link href="https://cycling.example/posts/239"/>
    <summary>More news soon.</summary>
    <category term="events"/>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://cycling.example/posts/654"/>
    <updated>2025-04-18T09:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <category term="events"/>
    <category term="notices"/>
  </entry>
</feed>
