<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://harbour.example/posts/397"/>
    <updated>2025-03-31T18:00:00.000Z</updated>
    <author><name>News desk</name></author>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://harbour.example/posts/748"/>
    <updated>2024-07-23T05:00:00.000Z</updated>
    <summary>Places are limited.</summary>
  </entry>
</feed>
