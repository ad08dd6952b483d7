<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://bread.example/posts/759"/>
    <updated>2024-09-28T01:00:00.000Z</updated>
    <summary>Entry is free.</summary>
  </entry>
</feed>
