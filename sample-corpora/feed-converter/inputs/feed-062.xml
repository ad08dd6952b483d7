<feed>
  <title>Cycling Club</title>
  <link href="https://cycling.example"/>
  <entry>
    <title>Our open day returns next month</title>
    <link href="https://cycling.example/posts/372"/>
  </entry>
</feed>
