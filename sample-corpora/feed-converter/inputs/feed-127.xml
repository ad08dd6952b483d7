<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="https://bread.example/posts/186"/>
    <updated>2024-05-24T16:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
  </entry>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://bread.example/posts/594"/>
    <updated>2025-08-04T00:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
