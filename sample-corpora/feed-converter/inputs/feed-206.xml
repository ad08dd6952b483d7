<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://bread.example/posts/684"/>
    <updated>2025-10-19T02:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
