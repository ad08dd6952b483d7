<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://allotment.example/posts/910"/>
    <summary>Bring a coat.</summary>
    <category term="food"/>
  </entry>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://allotment.example/posts/849"/>
    <updated>2024-04-12T08:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Entry is free.</summary>
    <category term="notices"/>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://allotment.example/posts/956"/>
    <updated>2025-09-26T00:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Entry is free.</summary>
    <category term="notices"/>
    <category term="food"/>
  </entry>
</feed>
