<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://town.example/posts/390"/>
    <summary>More news soon.</summary>
    <category term="food"/>
  </entry>
</feed>
