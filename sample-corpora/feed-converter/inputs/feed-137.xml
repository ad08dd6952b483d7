<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The summer f&#234;te</title>
    <link href="https://bread.example/posts/613"/>
    <updated>2024-02-03T19:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
