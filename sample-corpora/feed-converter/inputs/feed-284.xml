<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge needs volunteers</title>
    <link href="https://bread.example/posts/106"/>
    <updated>2025-11-25T14:00:00.000Z</updated>
    <author><name>Events team</name></author>
  </entry>
</feed>
