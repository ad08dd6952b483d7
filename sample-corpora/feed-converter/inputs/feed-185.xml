<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://town.example/posts/719"/>
    <updated>2024-02-21T08:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Entry is free.</summary>
  </entry>
</feed>
