<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The repair shop in pictures</title>
    <link href="https://harbour.example/posts/182"/>
    <author><name>Picture desk</name></author>
    <summary>More news soon.</summary>
  </entry>
</feed>
