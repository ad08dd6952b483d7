<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day opens on Monday</title>
    <link href="https://harbour.example/posts/278"/>
    <updated>2024-03-08T08:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://harbour.example/posts/100"/>
    <updated>2024-02-12T21:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>All are welcome.</summary>
  </entry>
  <entry>
    <title>The spring fair in pictures</title>
    <link href="https://harbour.example/posts/337"/>
    <author><name>Events team</name></author>
    <summary>Places are limited.</summary>
  </entry>
</feed>
