<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://bread.example/posts/106"/>
    <updated>2025-06-21T21:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://bread.example/posts/827"/>
    <updated>2024-08-21T02:00:00.000Z</updated>
    <summary>Entry is free.</summary>
    <category term="food"/>
  </entry>
</feed>
