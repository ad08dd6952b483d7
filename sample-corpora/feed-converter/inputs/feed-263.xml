<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://bread.example/posts/988"/>
    <updated>2025-09-21T09:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
