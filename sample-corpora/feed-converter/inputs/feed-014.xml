<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://allotment.example/posts/194"/>
    <updated>2025-03-12T16:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://allotment.example/posts/765"/>
    <summary>More news soon.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
