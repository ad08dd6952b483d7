<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="https://harbour.example/posts/650"/>
    <updated>2025-06-18T05:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
