<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://harbour.example/posts/555"/>
    <updated>2025-08-11T15:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Entry is free.</summary>
  </entry>
</feed>
