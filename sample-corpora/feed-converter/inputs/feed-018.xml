<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>The new footbridge in pictures</title>
    <link href="https://cycling.example/posts/885"/>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://cycling.example/posts/490"/>
    <updated>2025-09-23T17:00:00.000Z</updated>
    <author><name>News desk</name></author>
    <summary>Bring a coat.</summary>
  </entry>
  <entry>
    <title>The evening class returns next month</title>
    <link href="https://cycling.example/posts/667"/>
    <author><name>Front office</name></author>
  </entry>
</feed>
