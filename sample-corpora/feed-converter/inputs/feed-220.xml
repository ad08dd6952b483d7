<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://bread.example/posts/337"/>
    <updated>2024-06-06T12:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
  </entry>
</feed>
