<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://bread.example/posts/237"/>
    <updated>2024-04-20T03:00:00.000Z</updated>
    <author><name>News desk</name></author>
  </entry>
</feed>
