<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop needs volunteers</title>
    <link href="https://harbour.example/posts/542"/>
    <author><name>Front office</name></author>
    <summary>All are welcome.</summary>
  </entry>
</feed>
