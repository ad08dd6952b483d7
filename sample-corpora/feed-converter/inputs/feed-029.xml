<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://bread.example/posts/784"/>
    <updated>2025-01-11T14:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>More news soon.</summary>
  </entry>
  <entry>
    <title>Our open day opens on Monday</title>
    <link href="https://bread.example/posts/716"/>
    <updated>2024-06-30T22:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Places are limited.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
