// Makes the sample's feeds from a seed. Every site and post is made up.
const FEED_COUNT = 300;

// How many feeds have each oddity. The first six rows meet a defect, the next two crash, and the rest are harmless.
const ODDITIES = [
  [6, 'hexReference'],
  [4, 'unixTime'],
  [3, 'relativeLink'],
  [1, 'relativeLink', 'unixTime'],
  [3, 'twoAuthors'],
  [2, 'draft'],
  [3, 'cutShort'],
  [2, 'noLink'],
  [9, 'decimalReference'],
  [12, 'cdata'],
  [14, 'ampersand'],
  [10, 'audio'],
  [4, 'empty'],
];

const SITES = ['Harbour News', 'Allotment Diary', 'Night Sky Notes', 'Town Library', 'Cycling Club', 'Bread Journal'];
const SUBJECTS = ['The spring fair', 'Our open day', 'The new footbridge', 'The repair shop', 'The evening class'];
const EVENTS = ['opens on Monday', 'needs volunteers', 'moves indoors', 'returns next month', 'in pictures'];
const SUMMARIES = ['All are welcome.', 'Bring a coat.', 'Entry is free.', 'Places are limited.', 'More news soon.'];
const DESKS = ['News desk', 'Events team', 'Front office', 'Picture desk'];
const CATEGORIES = ['events', 'notices', 'outdoors', 'food'];
const ACCENTED = ['The café reopens', 'A crêpe stall', 'The summer fête', 'Jalapeño harvest', 'A new façade'];

function dice(seed) {
  const below = (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);
  return { below, pick: (items) => items[below(items.length)], chance: (percent) => below(100) < percent };
}

function makePost({ below, pick, chance }, home, has) {
  const date = new Date(Date.UTC(2024, 0, 1 + below(700), below(24)));
  const post = {
    title: `${pick(SUBJECTS)} ${pick(EVENTS)}`,
    link: `${has('relativeLink') ? '' : home}/posts/${100 + below(900)}`,
    date: chance(85) ? date : undefined,
    summary: chance(75) ? pick(SUMMARIES) : undefined,
    authors: chance(50) ? [pick(DESKS)] : [],
    categories: CATEGORIES.filter(() => chance(10)),
  };
  const accented = (write) => pick(ACCENTED).replace(/[^ -~]/g, (letter) => write(letter.codePointAt(0)));
  if (has('hexReference')) post.title = accented((code) => `&#x${code.toString(16).toUpperCase()};`);
  if (has('decimalReference')) post.title = accented((code) => `&#${code};`);
  if (has('ampersand')) post.title = `${pick(SUBJECTS)}: questions &amp; answers`;
  if (has('cdata')) post.summary = '<![CDATA[Tea & cake for < 2 pounds.]]>';
  if (has('unixTime')) post.unixTime = date.getTime() / 1000;
  if (has('twoAuthors')) post.authors = [DESKS[below(2)], DESKS[2 + below(2)]];
  if (has('draft')) Object.assign(post, { title: `DO NOT PUBLISH: ${pick(SUBJECTS)} is cancelled`, draft: 'yes' });
  if (has('audio')) post.audio = `url="${home}/talk.mp3" length="${(20 + below(300)) * 100000}"`;
  if (has('noLink')) post.link = undefined;
  return post;
}

const tag = (name, text) => (text === undefined ? [] : [`<${name}>${text}</${name}>`]);
const block = (name, lines, attributes = '') => [
  `<${name}${attributes}>`,
  ...lines.map((line) => `  ${line}`),
  `</${name}>`,
];

function rss(title, home, posts) {
  const item = (post) =>
    block('item', [
      ...tag('title', post.title),
      ...tag('link', post.link),
      ...tag('pubDate', post.unixTime ?? post.date?.toUTCString()),
      ...post.authors.flatMap((author) => tag('author', author)),
      ...tag('description', post.summary),
      ...post.categories.flatMap((category) => tag('category', category)),
      ...(post.audio ? [`<enclosure ${post.audio}/>`] : []),
      ...tag('draft', post.draft),
    ]);
  const channel = block('channel', [...tag('title', title), ...tag('link', home), ...posts.flatMap(item)]);
  return block('rss', channel, ' version="2.0"');
}

function atom(title, home, posts) {
  const entry = (post) =>
    block('entry', [
      ...tag('title', post.title),
      `<link href="${post.link}"/>`,
      ...tag('updated', post.unixTime ?? post.date?.toISOString()),
      ...post.authors.flatMap((author) => tag('author', tag('name', author))),
      ...tag('summary', post.summary),
      ...post.categories.map((category) => `<category term="${category}"/>`),
      ...tag('draft', post.draft),
    ]);
  return block('feed', [...tag('title', title), `<link href="${home}"/>`, ...posts.flatMap(entry)]);
}

function makeFeed(random, oddities) {
  const has = (oddity) => oddities.includes(oddity);
  const title = random.pick(SITES);
  const home = `https://${title.split(' ')[0].toLowerCase()}.example`;
  const count = has('empty') ? 0 : random.pick([1, 1, 1, 2, 2, 3]);
  const odd = random.below(count);
  const posts = Array.from({ length: count }, (_, i) => makePost(random, home, i === odd ? has : () => false));
  const write = has('audio') || has('noLink') || random.chance(65) ? rss : atom;
  const lines = write(title, home, posts);
  return `${(has('cutShort') ? lines.slice(0, -3) : lines).join('\n')}\n`;
}

function generateFeeds(seed) {
  const random = dice(seed);
  const plan = ODDITIES.flatMap(([count, ...oddities]) => Array(count).fill(oddities));
  while (plan.length < FEED_COUNT) plan.push([]);
  return Array.from({ length: FEED_COUNT }, (_, i) => ({
    name: `feed-${String(i + 1).padStart(3, '0')}.xml`,
    xml: makeFeed(random, plan.splice(random.below(plan.length), 1)[0]),
  }));
}

module.exports = { generateFeeds };
