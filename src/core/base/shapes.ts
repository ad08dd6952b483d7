// One of the two tokenisers. It cuts a text as a program would, and gives each token a kind. The other is `words.ts`.

/** A token's kind takes seven bits. After those named here come ASCII punctuation, then all other characters. */
export const KIND_BITS = 7;
export const KIND = { word: 1, capitals: 2, foreign: 3, number: 4, astral: 5, space: 6, spaces: 7, edge: 8 } as const;

const LINE_SPACING = '\t\n\r';
const OWN_KINDS = `${LINE_SPACING}!"#$%&'()*+,-./:;<=>?@[\\]^_\`{|}~`;
const FIRST_OWN = KIND.edge + 1;
const FIRST_SHARED = FIRST_OWN + OWN_KINDS.length;
/** A prime, so that neighbouring blocks of Unicode fall differently. */
const SHARED_KINDS = 83;

export const isLetters = (kind: number): boolean => kind <= KIND.foreign;

export const isSpace = (kind: number): boolean => kind === KIND.space || kind === KIND.spaces;

export const isBlank = (kind: number): boolean =>
  isSpace(kind) || (kind >= FIRST_OWN && kind < FIRST_OWN + LINE_SPACING.length);

function classify(code: number): number {
  const character = String.fromCharCode(code);
  if (/[a-z]/.test(character)) return KIND.word;
  if (/[A-Z]/.test(character)) return KIND.capitals;
  if (/[\p{L}\p{M}]/u.test(character)) return KIND.foreign;
  if (/\d/.test(character)) return KIND.number;
  if (/\p{Cs}/u.test(character)) return KIND.astral;
  if (character === ' ') return KIND.space;
  return OWN_KINDS.includes(character)
    ? FIRST_OWN + OWN_KINDS.indexOf(character)
    : FIRST_SHARED + (code % SHARED_KINDS);
}

export const KIND_MASK = (1 << KIND_BITS) - 1;
const STARTS_TOKEN = 1 << KIND_BITS;

/** The kind of a token once it meets a character, or the character's own with `STARTS_TOKEN`. */
function step(token: number, character: number): number {
  if (isLetters(token) && isLetters(character)) return Math.max(token, character);
  if (isSpace(token) && character === KIND.space) return KIND.spaces;
  return token === character && token <= KIND.astral ? token : STARTS_TOKEN | character;
}

const STEPS = new Uint8Array(1 << (2 * KIND_BITS)).map((_, pair) => step(pair >> KIND_BITS, pair & KIND_MASK));

/** Past ASCII, it is filled as characters are met: 0 stands for one not yet looked at. */
const CHARACTER_KINDS = new Uint8Array(0x10000);
for (let code = 0; code < 0x80; code++) CHARACTER_KINDS[code] = classify(code);

function classifyAll(text: string): void {
  for (const [run] of text.matchAll(/[\x80-\uffff]+/g)) {
    for (let at = 0; at < run.length; at++) CHARACTER_KINDS[run.charCodeAt(at)] ||= classify(run.charCodeAt(at));
  }
}

/** Tokens take nine bytes a character, so of a longer text only the start is read. */
export const LONGEST_READ = 2 ** 24;

/** A text cut into words, numbers, runs of spaces and single characters, between two edge tokens. */
export interface Tokens {
  readonly kinds: Uint8Array;
  /** Token i spans `starts[i]` to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** A hash of each token's characters. */
  readonly spellings: Int32Array;
  readonly length: number;
}

interface Tokeniser extends Omit<Tokens, 'length'> {
  /** Fills the arrays anew, and gives the number of tokens. */
  read(text: string): number;
}

/**
 * For texts of up to `longest` characters. V8 runs a loop twice as fast over arrays that are constants of its
 * closure as over fields, and the loop has no branch, since where a token ends cannot be predicted.
 */
export function tokeniser(longest: number): Tokeniser {
  const capacity = Math.min(longest, LONGEST_READ);
  const kinds = new Uint8Array(capacity + 3);
  const starts = new Uint32Array(capacity + 3);
  const spellings = new Int32Array(capacity + 3);
  const [steps, characterKinds, kindMask] = [STEPS, CHARACTER_KINDS, KIND_MASK];

  function read(text: string): number {
    const end = Math.min(text.length, capacity);
    classifyAll(text.slice(0, end));
    let kind: number = (kinds[0] = KIND.edge);
    let last = 0;
    for (let at = 0, spelling = 0; at < end;) {
      const code = text.charCodeAt(at++);
      const next = steps[(kind << KIND_BITS) | characterKinds[code]];
      const started = next >> KIND_BITS;
      last += started;
      kinds[last] = kind = next & kindMask;
      spellings[last] = spelling = (Math.imul(spelling & (started - 1), 131) + code) | 0;
      starts[last + 1] = at;
    }
    kinds[last + 1] = KIND.edge;
    starts[last + 2] = end;
    return last + 2;
  }
  return { kinds, starts, spellings, read };
}

export function tokensOf(text: string): Tokens {
  const { read, ...arrays } = tokeniser(text.length);
  return { ...arrays, length: read(text) };
}

/** The tokens as strings, which join to the text. */
export function cutIntoShapes(text: string): string[] {
  const { starts, length } = tokensOf(text);
  return Array.from({ length: length - 2 }, (_, token) => text.slice(starts[token + 1], starts[token + 2]));
}
