<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://harbour.example/posts/970"/>
    <author><name>Picture desk</name></author>
    <summary>Entry is free.</summary>
  </entry>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://harbour.example/posts/810"/>
    <updated>2024-04-06T19:00:00.000Z</updated>
  </entry>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="/posts/644"/>
    <updated>1747720800</updated>
    <summary>All are welcome.</summary>
  </entry>
</feed>
