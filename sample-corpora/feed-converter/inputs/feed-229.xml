<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://night.example/posts/715"/>
    <updated>2024-08-04T04:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>More news soon.</summary>
  </entry>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://night.example/posts/795"/>
    <updated>2024-07-03T00:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>All are welcome.</summary>
  </entry>
</feed>
