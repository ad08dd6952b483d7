<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://harbour.example/posts/560"/>
    <updated>2025-05-07T04:00:00.000Z</updated>
    <author><name>Front office</name></author>
  </entry>
</feed>
