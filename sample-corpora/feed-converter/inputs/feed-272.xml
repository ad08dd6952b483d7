<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://town.example/posts/718"/>
    <updated>2025-11-29T11:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://town.example/posts/390"/>
    <updated>2024-03-15T00:00:00.000Z</updated>
  </entry>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://town.example/posts/267"/>
    <updated>2024-10-01T19:00:00.000Z</updated>
    <author><name>News desk</name></author>
  </entry>
</feed>
