<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>Our open day in pictures</title>
    <link href="https://town.example/posts/428"/>
    <updated>2025-02-14T06:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary><![CDATA[Tea & cake for < 2 pounds.]]></summary>
  </entry>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://town.example/posts/475"/>
    <updated>2025-09-10T16:00:00.000Z</updated>
    <author><name>Front office</name></author>
  </entry>
  <entry>
    <title>The spring fair opens on Monday</title>
    <link href="https://town.example/posts/378"/>
    <updated>2025-04-27T11:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <category term="outdoors"/>
  </entry>
</feed>
