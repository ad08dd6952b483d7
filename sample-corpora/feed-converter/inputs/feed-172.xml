<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The evening class moves indoors</title>
    <link href="https://allotment.example/posts/414"/>
    <updated>2024-08-19T02:00:00.000Z</updated>
    <category term="outdoors"/>
  </entry>
</feed>
