<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://bread.example/posts/122"/>
    <updated>2024-12-03T21:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://bread.example/posts/979"/>
    <updated>2024-03-04T22:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Entry is free.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
