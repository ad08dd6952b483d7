<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The spring fair opens on Monday</title>
    <link href="https://bread.example/posts/392"/>
    <updated>2024-06-12T02:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
