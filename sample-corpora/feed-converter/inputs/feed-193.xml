<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge needs volunteers</title>
    <link href="https://bread.example/posts/314"/>
    <updated>2025-03-17T05:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="food"/>
  </entry>
</feed>
