<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://cycling.example/posts/438"/>
    <updated>2024-04-08T03:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <category term="food"/>
  </entry>
</feed>
