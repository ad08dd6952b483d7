<feed>
  <title>Night Sky Notes</title>
  <link href="https://night.example"/>
</feed>
