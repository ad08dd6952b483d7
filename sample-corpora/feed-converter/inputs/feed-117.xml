<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://allotment.example/posts/308"/>
    <updated>2024-09-02T04:00:00.000Z</updated>
    <summary>More news soon.</summary>
    <category term="notices"/>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://allotment.example/posts/680"/>
    <author><name>Front office</name></author>
    <summary>Bring a coat.</summary>
    <category term="food"/>
  </entry>
</feed>
