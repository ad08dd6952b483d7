<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The spring fair moves indoors</title>
    <link href="https://harbour.example/posts/278"/>
    <summary>All are welcome.</summary>
  </entry>
</feed>
