<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://night.example/posts/664"/>
    <updated>2024-01-05T03:00:00.000Z</updated>
