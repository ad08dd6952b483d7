<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class: questions &amp; answers</title>
    <link href="https://night.example/posts/918"/>
    <summary>Entry is free.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://night.example/posts/382"/>
    <updated>2024-10-14T08:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>More news soon.</summary>
  </entry>
</feed>
