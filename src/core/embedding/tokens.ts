/** Only the start of a long text is read: it tells the topic, and keeps one huge input from slowing the rest. */
const MOST_CHARACTERS = 10_000;

// Chinese and Japanese have no spaces, so each of their characters is a word.
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}';
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]){2,40}`, 'gu');
const ASCII_WORD = /[a-zA-Z0-9]{2,40}/g;

// The two patterns agree on ASCII, where the short one is several times faster.
const patternFor = (text: string): RegExp => (/[^\0-\x7f]/.test(text) ? WORD : ASCII_WORD);

/** In lower case, with repeats. */
export function wordsOf(text: string): string[] {
  const start = text.slice(0, MOST_CHARACTERS).toLowerCase();
  return start.match(patternFor(start)) ?? [];
}

/** Where the wanted words are in a text, in UTF-16 units. */
export function findWords(text: string, wanted: ReadonlySet<string>): { start: number; end: number }[] {
  return [...text.slice(0, MOST_CHARACTERS).matchAll(WORD)]
    .filter(([word]) => wanted.has(word.toLowerCase()))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}
