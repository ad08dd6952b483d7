<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://town.example/posts/966"/>
    <updated>2025-05-15T13:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://town.example/posts/476"/>
    <updated>2024-01-16T07:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>All are welcome.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
