<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://bread.example/posts/390"/>
    <updated>2025-05-08T14:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The spring fair opens on Monday</title>
    <link href="https://bread.example/posts/672"/>
    <updated>2024-11-15T03:00:00.000Z</updated>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
