<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://harbour.example/posts/315"/>
    <updated>2024-07-12T13:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
  </entry>
</feed>
