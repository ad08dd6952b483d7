<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://harbour.example/posts/891"/>
    <updated>2024-12-01T02:00:00.000Z</updated>
    <summary>More news soon.</summary>
  </entry>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://harbour.example/posts/550"/>
    <updated>2025-01-02T19:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://harbour.example/posts/652"/>
    <updated>2025-08-19T11:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
