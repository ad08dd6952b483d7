<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://bread.example/posts/825"/>
    <updated>2024-03-02T02:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://bread.example/posts/119"/>
    <updated>2025-07-08T11:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://bread.example/posts/387"/>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
