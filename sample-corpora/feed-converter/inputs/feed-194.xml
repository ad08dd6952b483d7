<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://town.example/posts/134"/>
    <updated>2024-02-27T14:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Entry is free.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
