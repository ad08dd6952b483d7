// Reads RSS and Atom into one shape.

function children(element, name) {
  return element.children.filter((child) => child.name === name);
}

function child(element, name) {
  return children(element, name)[0];
}

function textOf(element, name) {
  return child(element, name)?.text.trim();
}

function fromUnixTime(seconds) {
  return new Date(Number(seconds));
}

function readDate(text) {
  if (text === undefined) {
    return undefined;
  }
  if (/^\d+$/.test(text)) {
    return fromUnixTime(text);
  }
  return new Date(text);
}

function resolveLink(path, site) {
  return site.url + path;
}

function readLink(link, site) {
  if (link.startsWith('/')) {
    return resolveLink(link, site);
  }
  return link;
}

function readRssItem(item, site) {
  return {
    title: textOf(item, 'title'),
    link: readLink(textOf(item, 'link'), site),
    date: readDate(textOf(item, 'pubDate')),
    summary: textOf(item, 'description'),
    authors: children(item, 'author').map((author) => ({ name: author.text })),
    categories: children(item, 'category').map((category) => category.text),
    audio: child(item, 'enclosure')?.attributes,
    draft: textOf(item, 'draft'),
  };
}

function readAtomEntry(entry, site) {
  return {
    title: textOf(entry, 'title'),
    link: readLink(child(entry, 'link').attributes.href, site),
    date: readDate(textOf(entry, 'updated')),
    summary: textOf(entry, 'summary'),
    authors: children(entry, 'author').map((author) => ({ name: textOf(author, 'name') })),
    categories: children(entry, 'category').map((category) => category.attributes.term),
    draft: textOf(entry, 'draft'),
  };
}

function readRss(channel) {
  const site = { title: textOf(channel, 'title'), link: textOf(channel, 'link') };
  return { site, posts: children(channel, 'item').map((item) => readRssItem(item, site)) };
}

function readAtom(feed) {
  const site = { title: textOf(feed, 'title'), link: child(feed, 'link').attributes.href };
  return { site, posts: children(feed, 'entry').map((entry) => readAtomEntry(entry, site)) };
}

// A post marked <draft>yes</draft> must stay off the page.
function withoutDrafts(posts) {
  return posts.filter((post) => post.draft !== true);
}

function readFeed(root) {
  const feed = root.name === 'feed' ? readAtom(root) : readRss(child(root, 'channel'));
  if (feed.posts.some((post) => post.draft)) {
    feed.posts = withoutDrafts(feed.posts);
  }
  return feed;
}

module.exports = { readFeed };
