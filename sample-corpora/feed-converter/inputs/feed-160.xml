<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The spring fair needs volunteers</title>
    <link href="https://night.example/posts/670"/>
    <updated>2024-08-05T13:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Bring a coat.</summary>
    <category term="notices"/>
  </entry>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://night.example/posts/527"/>
    <updated>2024-10-27T07:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <category term="notices"/>
  </entry>
</feed>
