<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://allotment.example/posts/137"/>
    <updated>2025-06-15T09:00:00.000Z</updated>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
    <category term="outdoors"/>
  </entry>
  <entry>
    <title>The repair shop moves indoors</title>
    <link href="https://allotment.example/posts/920"/>
    <updated>2025-06-23T16:00:00.000Z</updated>
    <summary><![CDATA[Tea & cake for < 2 pounds.]]></summary>
    <category term="outdoors"/>
  </entry>
</feed>
