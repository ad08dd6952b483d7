<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The new footbridge needs volunteers</title>
    <link href="https://night.example/posts/936"/>
    <updated>2024-03-21T11:00:00.000Z</updated>
    <category term="food"/>
  </entry>
</feed>
