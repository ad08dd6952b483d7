<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://town.example/posts/723"/>
    <author><name>Picture desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://town.example/posts/778"/>
    <updated>2024-07-15T03:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>More news soon.</summary>
    <category term="notices"/>
    <category term="food"/>
  </entry>
</feed>
