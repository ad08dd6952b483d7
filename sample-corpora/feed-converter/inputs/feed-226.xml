<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop moves indoors</title>
    <link href="https://harbour.example/posts/575"/>
    <updated>2025-01-29T02:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The evening class in pictures</title>
    <link href="https://harbour.example/posts/100"/>
    <updated>2025-11-26T05:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
</feed>
