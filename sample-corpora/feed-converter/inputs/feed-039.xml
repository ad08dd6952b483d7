<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The evening class opens on Monday</title>
    <link href="https://bread.example/posts/425"/>
    <updated>2025-09-03T03:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <category term="events"/>
    <category term="notices"/>
  </entry>
  <entry>
    <title>A new fa&#xE7;ade</title>
    <link href="https://bread.example/posts/760"/>
    <updated>2025-07-04T08:00:00.000Z</updated>
    <summary>All are welcome.</summary>
    <category term="events"/>
  </entry>
</feed>
