<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://harbour.example/posts/176"/>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>Our open day opens on Monday</title>
    <link href="https://harbour.example/posts/510"/>
    <updated>2024-08-19T10:00:00.000Z</updated>
    <summary>Entry is free.</summary>
    <category term="events"/>
    <category term="notices"/>
    <category term="food"/>
  </entry>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://harbour.example/posts/796"/>
    <updated>2025-03-24T21:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
</feed>
