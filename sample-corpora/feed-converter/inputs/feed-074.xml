<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>Jalape&#xF1;o harvest</title>
    <link href="https://allotment.example/posts/739"/>
    <updated>2024-08-12T15:00:00.000Z</updated>
    <category term="notices"/>
  </entry>
</feed>
