<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://town.example/posts/584"/>
    <updated>2024-05-19T20:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The repair shop: questions &amp; answers</title>
    <link href="https://town.example/posts/937"/>
    <updated>2024-09-26T22:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://town.example/posts/528"/>
    <summary>More news soon.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
