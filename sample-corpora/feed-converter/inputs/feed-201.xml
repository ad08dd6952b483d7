<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://harbour.example/posts/797"/>
    <updated>2024-03-20T12:00:00.000Z</updated>
    <summary>More news soon.</summary>
    <category term="food"/>
  </entry>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://harbour.example/posts/130"/>
    <updated>2025-01-08T10:00:00.000Z</updated>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://harbour.example/posts/315"/>
    <updated>2025-07-25T14:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <category term="events"/>
  </entry>
</feed>
