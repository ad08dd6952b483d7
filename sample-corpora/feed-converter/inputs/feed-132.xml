<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://night.example/posts/133"/>
    <updated>2024-02-08T10:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
