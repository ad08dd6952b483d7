<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://bread.example/posts/510"/>
    <updated>2025-03-20T19:00:00.000Z</updated>
    <summary>More news soon.</summary>
    <category term="events"/>
  </entry>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="/posts/565"/>
    <updated>2024-06-08T12:00:00.000Z</updated>
  </entry>
</feed>
