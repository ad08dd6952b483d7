<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://town.example/posts/643"/>
    <updated>2024-03-21T20:00:00.000Z</updated>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://town.example/posts/443"/>
    <author><name>Events team</name></author>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
