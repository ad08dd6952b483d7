<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair opens on Monday</title>
    <link href="https://harbour.example/posts/614"/>
    <updated>2024-12-31T04:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>Places are limited.</summary>
    <category term="notices"/>
  </entry>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://harbour.example/posts/613"/>
    <updated>2025-04-22T23:00:00.000Z</updated>
    <summary><![CDATA[Tea & cake for < 2 pounds.]]></summary>
  </entry>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://harbour.example/posts/683"/>
    <updated>2025-07-18T16:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="events"/>
  </entry>
</feed>
