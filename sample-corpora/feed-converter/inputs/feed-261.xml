<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The evening class needs volunteers</title>
    <link href="https://night.example/posts/984"/>
    <updated>2025-09-03T23:00:00.000Z</updated>
    <author><name>Events team</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://night.example/posts/138"/>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
