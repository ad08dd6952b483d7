<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://harbour.example/posts/358"/>
    <summary>More news soon.</summary>
  </entry>
</feed>
