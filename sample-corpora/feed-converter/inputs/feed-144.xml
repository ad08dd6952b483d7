<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://harbour.example/posts/107"/>
    <summary>Bring a coat.</summary>
    <category term="outdoors"/>
  </entry>
</feed>
