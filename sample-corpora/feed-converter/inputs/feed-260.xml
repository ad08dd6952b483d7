<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The new footbridge moves indoors</title>
    <link href="https://harbour.example/posts/261"/>
    <updated>2024-03-30T07:00:00.000Z</updated>
  </entry>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="https://harbour.example/posts/130"/>
    <updated>2024-07-09T22:00:00.000Z</updated>
    <summary>Places are limited.</summary>
    <category term="food"/>
  </entry>
</feed>
