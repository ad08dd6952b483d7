<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://cycling.example/posts/281"/>
    <updated>2025-09-05T03:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Bring a coat.</summary>
    <category term="events"/>
  </entry>
</feed>
