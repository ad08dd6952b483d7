<rss version="2.0">
  <channel>
    <title>Harbour News</title>
    <link>https://harbour.example</link>
    <item>
      <title>The spring fair in pictures</title>
      <link>https://harbour.example/posts/762</link>
      <pubDate>Mon, 09 Dec 2024 21:00:00 GMT</pubDate>
      <author>Picture desk</author>
    </item>
    <item>
      <title>A new fa&#231;ade</title>
      <link>https://harbour.example/posts/714</link>
      <pubDate>Tue, 11 Jun 2024 17:00:00 GMT</pubDate>
      <description>Bring a coat.</description>
    </item>
  </channel>
</rss>
