<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://bread.example/posts/164"/>
    <updated>2025-03-31T04:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
</feed>
