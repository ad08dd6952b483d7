// One of the two tokenisers. It cuts a text as a reader would, and `shapes.ts` cuts it as a program would.

/** Chinese and Japanese have no spaces, so each of their characters is a word. */
const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
/** As a pattern's source: any other letter, accent or digit. A run of them is one word. */
export const WORD_CHARACTER = String.raw`[^\p{P}\p{S}\p{Z}\p{C}${UNSPACED_SCRIPTS}]`;

const WORD = `${WORD_CHARACTER}+|[${UNSPACED_SCRIPTS}]`;
const [WORDS, STARTS_WITH_WORD] = [new RegExp(WORD, 'gu'), new RegExp(`^(?:${WORD})`, 'u')];

export const wordsOf = (text: string): string[] => text.match(WORDS) ?? [];

export const isWord = (piece: string): boolean => STARTS_WITH_WORD.test(piece);

/** Cuts into words, runs of blanks and single characters, which join to the text. What `whole` matches stays in one. */
export function wordCutter(whole = '(?!)'): (text: string) => string[] {
  const piece = new RegExp(`${whole}|${WORD}|[ \\t]+|[^]`, 'gu');
  return (text) => text.match(piece) ?? [];
}

/** For a text's topic only the start is read, which keeps one huge input from slowing the rest. */
const MOST_CHARACTERS = 10_000;
const WORD_LENGTH = { least: 2, most: 40 };

const [JOINED, UNSPACED, OTHER] = [1, 2, 3];
const KIND_PATTERNS = [WORD_CHARACTER, `[${UNSPACED_SCRIPTS}]`, '[^]'].map((source) => new RegExp(source, 'u'));
/** By code point, filled as they are met. This reads a corpus several times as fast as `wordsOf` would. */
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

/** The words that tell a text's topic: in lower case, with repeats. */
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
