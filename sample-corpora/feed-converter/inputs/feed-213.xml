<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>Our open day needs volunteers</title>
    <link href="https://harbour.example/posts/656"/>
    <author><name>News desk</name></author>
    <summary>All are welcome.</summary>
    <category term="notices"/>
  </entry>
</feed>
