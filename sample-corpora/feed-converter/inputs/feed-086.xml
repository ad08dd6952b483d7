<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://harbour.example/posts/227"/>
  </entry>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://harbour.example/posts/636"/>
    <updated>2025-07-22T15:00:00.000Z</updated>
    <author><name>Events team</name></author>
  </entry>
</feed>
