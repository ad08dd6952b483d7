<feed>
  <title>Bread Journal</title>
  <link href="https://bread.example"/>
</feed>
