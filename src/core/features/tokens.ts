/** A token's kind takes seven bits. After those named here come ASCII punctuation, then all other characters. */
export const KIND_BITS = 7;
export const KIND = { word: 1, capitals: 2, foreign: 3, number: 4, astral: 5, space: 6, spaces: 7, edge: 8 } as const;

const LINE_SPACING = '\t\n\r';
const OWN_KINDS = `${LINE_SPACING}!"#$%&'()*+,-./:;<=>?@[\\]^_\`{|}~`;
const FIRST_OWN = KIND.edge + 1;
const FIRST_SHARED = FIRST_OWN + OWN_KINDS.length;
/** A prime, so that neighbouring blocks of Unicode fall differently. */
const SHARED_KINDS = 83;

export const isWord = (kind: number): boolean => kind <= KIND.foreign;

export const isSpace = (kind: number): boolean => kind === KIND.space || kind === KIND.spaces;

export const isBlank = (kind: number): boolean =>
  isSpace(kind) || (kind >= FIRST_OWN && kind < FIRST_OWN + LINE_SPACING.length);

/** Filled as characters are met: 0 stands for one not yet looked at. */
const characterKinds = new Uint8Array(0x10000);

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

const kindOf = (code: number): number => characterKinds[code] || (characterKinds[code] = classify(code));

/** Tokens take nine bytes a character, so of a longer text only the start is read. */
export const LONGEST_READ = 2 ** 24;

/** A text cut into words, numbers, runs of spaces and single characters, between two edge tokens. */
export class Tokens {
  length = 0;
  kinds = new Uint8Array(0);
  /** Token i spans `starts[i]` to `starts[i + 1]`. */
  starts = new Uint32Array(0);
  /** A hash of each word's letters. Other tokens have none. */
  spellings = new Int32Array(0);

  /** Reuses the arrays, since a corpus is many small texts. */
  read(text: string): this {
    const end = Math.min(text.length, LONGEST_READ);
    if (this.kinds.length < end + 3) {
      const capacity = Math.ceil(1.25 * end) + 3;
      this.kinds = new Uint8Array(capacity);
      this.starts = new Uint32Array(capacity);
      this.spellings = new Int32Array(capacity);
    }
    const { kinds, starts, spellings } = this;
    kinds[0] = KIND.edge;
    let count = 1;
    for (let at = 0; at < end; count++) {
      starts[count] = at;
      let code = text.charCodeAt(at++);
      let kind = kindOf(code);
      if (isWord(kind)) {
        let spelling = code;
        for (; at < end; at++) {
          const next = kindOf((code = text.charCodeAt(at)));
          if (!isWord(next)) break;
          if (next !== KIND.word && kind !== KIND.foreign) kind = next;
          spelling = (Math.imul(spelling, 131) + code) | 0;
        }
        spellings[count] = spelling;
      } else if (kind <= KIND.space) {
        while (at < end && kindOf(text.charCodeAt(at)) === kind) at++;
        if (kind === KIND.space && at > starts[count] + 1) kind = KIND.spaces;
      }
      kinds[count] = kind;
    }
    kinds[count] = KIND.edge;
    starts[count] = starts[count + 1] = end;
    this.length = count + 1;
    return this;
  }
}
