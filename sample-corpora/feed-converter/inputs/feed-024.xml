<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The evening class in pictures</title>
    <link href="https://town.example/posts/213"/>
    <updated>2025-06-27T21:00:00.000Z</updated>
    <summary>All are welcome.</summary>
    <category term="events"/>
  </entry>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://town.example/posts/340"/>
    <updated>2024-04-27T05:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>More news soon.</summary>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://town.example/posts/684"/>
    <updated>2025-11-10T08:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
