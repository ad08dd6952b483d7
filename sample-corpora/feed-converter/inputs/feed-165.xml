<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day opens on Monday</title>
    <link href="https://harbour.example/posts/295"/>
    <updated>2024-12-26T15:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
</feed>
