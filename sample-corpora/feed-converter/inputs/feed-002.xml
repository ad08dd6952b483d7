<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class in pictures</title>
    <link href="https://bread.example/posts/814"/>
    <updated>2025-09-21T02:00:00.000Z</updated>
    <summary>All are welcome.</summary>
    <category term="food"/>
  </entry>
</feed>
