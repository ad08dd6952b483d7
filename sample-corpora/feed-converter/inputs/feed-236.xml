<feed>
  <title>Allotment Diary</title>
  <link href="https://allotment.example"/>
  <entry>
    <title>The evening class: questions &amp; answers</title>
    <link href="https://allotment.example/posts/454"/>
    <updated>2024-10-21T02:00:00.000Z</updated>
    <author><name>Picture desk</name></author>
    <summary>Places are limited.</summary>
  </entry>
  <entry>
    <title>Our open day moves indoors</title>
    <link href="https://allotment.example/posts/604"/>
    <author><name>Front office</name></author>
  </entry>
</feed>
