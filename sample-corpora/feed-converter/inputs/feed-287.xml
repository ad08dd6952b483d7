<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://bread.example/posts/615"/>
    <updated>2025-10-28T11:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://bread.example/posts/392"/>
    <updated>2024-05-06T18:00:00.000Z</updated>
    <summary>All are welcome.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
