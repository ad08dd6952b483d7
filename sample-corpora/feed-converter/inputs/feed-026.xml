<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
  <entry>
    <title>The repair shop returns next month</title>
    <link href="https://night.example/posts/472"/>
    <updated>2025-07-01T03:00:00.000Z</updated>
    <summary><![CDATA[Tea & cake for < 2 pounds.]]></summary>
  </entry>
</feed>
