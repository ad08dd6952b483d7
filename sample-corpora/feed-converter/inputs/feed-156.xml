<feed>
  <title>Town Library</title>
  <link href="https://town.example"/>
  <entry>
    <title>The new footbridge returns next month</title>
    <link href="https://town.example/posts/863"/>
    <author><name>Picture desk</name></author>
    <summary>All are welcome.</summary>
  </entry>
</feed>
