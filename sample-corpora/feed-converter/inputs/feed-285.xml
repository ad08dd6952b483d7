<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://night.example/posts/672"/>
    <updated>2025-06-23T00:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <category term="notices"/>
    <category term="food"/>
  </entry>
</feed>
