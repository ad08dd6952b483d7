<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair returns next month</title>
    <link href="https://harbour.example/posts/618"/>
    <updated>2025-06-10T11:00:00.000Z</updated>
    <author><name>Events team</name></author>
  </entry>
</feed>
