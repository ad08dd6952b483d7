<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>A new fa&#231;ade</title>
    <link href="https://harbour.example/posts/397"/>
    <updated>2024-08-13T12:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Entry is free.</summary>
    <category term="notices"/>
  </entry>
</feed>
