<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://town.example/posts/259"/>
    <updated>2025-09-11T13:00:00.000Z</updated>
    <summary>Places are limited.</summary>
  </entry>
</feed>
