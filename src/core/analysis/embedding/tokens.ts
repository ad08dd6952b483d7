/** Only the start of a long text is read: it tells the topic, and keeps one huge input from slowing the rest. */
const MOST_CHARACTERS = 10_000;
const WORD_LENGTH = { least: 2, most: 40 };

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const UNSPACED_PATTERN = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]';
/** The source of a pattern for a character that makes one word with its like. */
export const JOINED_PATTERN = `(?!${UNSPACED_PATTERN})[\\p{L}\\p{M}\\p{N}]`;

const [JOINED, UNSPACED, OTHER] = [1, 2, 3];
const KIND_PATTERNS = [JOINED_PATTERN, UNSPACED_PATTERN, '[^]'].map((source) => new RegExp(source, 'u'));
/** By code point, filled as they are met. This reads a corpus several times as fast as a pattern for words would. */
const kinds = new Uint8Array(0x110000);

const kindOf = (code: number): number =>
  (kinds[code] ||= 1 + KIND_PATTERNS.findIndex((pattern) => pattern.test(String.fromCodePoint(code))));

/** Takes a word as a span of a text, in UTF-16 units. */
export type WordVisitor = (text: string, start: number, end: number) => void;

function scan(text: string, visit: WordVisitor): void {
  let start = 0;
  let length = 0;
  for (let at = 0; at < text.length;) {
    const code = text.codePointAt(at)!;
    const kind = kindOf(code);
    const next = at + (code > 0xffff ? 2 : 1);
    if (kind !== JOINED || length === WORD_LENGTH.most) {
      if (length >= WORD_LENGTH.least) visit(text, start, at);
      length = 0;
    }
    if (kind === UNSPACED) visit(text, at, next);
    else if (kind !== OTHER && length++ === 0) start = at;
    at = next;
  }
  if (length >= WORD_LENGTH.least) visit(text, start, text.length);
}

/** In lower case, with repeats. */
export const visitWords = (text: string, visit: WordVisitor): void =>
  scan(text.slice(0, MOST_CHARACTERS).toLowerCase(), visit);

/** Where the wanted words are in a text, in UTF-16 units. */
export function findWords(text: string, wanted: ReadonlySet<string>): { start: number; end: number }[] {
  const found: { start: number; end: number }[] = [];
  scan(text.slice(0, MOST_CHARACTERS), (_, start, end) => {
    if (wanted.has(text.slice(start, end).toLowerCase())) found.push({ start, end });
  });
  return found;
}
