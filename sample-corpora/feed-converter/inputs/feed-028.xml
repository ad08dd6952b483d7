<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop opens on Monday</title>
    <link href="https://harbour.example/posts/369"/>
    <updated>2024-08-16T04:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
    <category term="events"/>
  </entry>
</feed>
