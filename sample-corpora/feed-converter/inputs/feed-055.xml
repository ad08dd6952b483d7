<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://bread.example/posts/850"/>
    <summary>Bring a coat.</summary>
  </entry>
</feed>
