<feed>
  <title>Harbour News</title>
  <link href="https://harbour.example"/>
  <entry>
    <title>The evening class in pictures</title>
    <link href="https://harbour.example/posts/715"/>
    <updated>2024-08-19T03:00:00.000Z</updated>
    <summary><![CDATA[Tea & cake for < 2 pounds.]]></summary>
  </entry>
</feed>
