<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>A cr&#xEA;pe stall</title>
    <link href="https://cycling.example/posts/651"/>
    <updated>2025-10-02T02:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Bring a coat.</summary>
    <category term="notices"/>
  </entry>
</feed>
