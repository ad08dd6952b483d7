<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://cycling.example/posts/765"/>
    <updated>2025-08-28T15:00:00.000Z</updated>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://cycling.example/posts/911"/>
    <updated>2024-02-21T13:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
