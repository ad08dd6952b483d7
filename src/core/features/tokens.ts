/**
 * A token's kind is one byte. Punctuation and whitespace are their own ASCII code. The codes of letters and digits
 * are free, since those make up words, so a few of them name the other kinds.
 */
export const KIND = { edge: 0x45, word: 0x61, capitals: 0x41, foreign: 0x66, number: 0x30, spaces: 0x73 } as const;

const SPACE = 0x20;
const LETTER = /[\p{L}\p{M}]/u;

export const isWord = (kind: number): boolean => kind === KIND.word || kind === KIND.capitals || kind === KIND.foreign;

export const isBlank = (kind: number): boolean => kind === KIND.spaces || kind === SPACE || (kind >= 9 && kind <= 13);

/** Filled as characters are met: 0 stands for one not yet looked at. */
const characterKinds = new Uint8Array(0x10000);

function classify(code: number): number {
  const character = String.fromCharCode(code);
  if (/[a-z]/.test(character)) return KIND.word;
  if (/[A-Z]/.test(character)) return KIND.capitals;
  if (/\d/.test(character)) return KIND.number;
  if (code < 0x80) return code || 0x7f;
  if (LETTER.test(character)) return KIND.foreign;
  // Other characters share the upper 127 codes, and both halves of any surrogate pair take the last.
  return code >= 0xd800 && code <= 0xdfff ? 0xff : 0x80 + (code % 127);
}

const kindOf = (code: number): number => characterKinds[code] || (characterKinds[code] = classify(code));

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
    if (this.kinds.length < text.length + 3) {
      const capacity = Math.ceil(1.25 * text.length) + 3;
      this.kinds = new Uint8Array(capacity);
      this.starts = new Uint32Array(capacity);
      this.spellings = new Int32Array(capacity);
    }
    const { kinds, starts, spellings } = this;
    kinds[0] = KIND.edge;
    let count = 1;
    for (let at = 0; at < text.length; count++) {
      starts[count] = at;
      let code = text.charCodeAt(at++);
      let kind = kindOf(code);
      if (isWord(kind)) {
        let spelling = code;
        for (; at < text.length; at++) {
          const next = kindOf((code = text.charCodeAt(at)));
          if (!isWord(next)) break;
          if (next !== KIND.word && kind !== KIND.foreign) kind = next;
          spelling = (Math.imul(spelling, 131) + code) | 0;
        }
        spellings[count] = spelling;
      } else if (kind === KIND.number || kind === SPACE || kind === 0xff) {
        while (at < text.length && kindOf(text.charCodeAt(at)) === kind) at++;
        if (kind === SPACE && at > starts[count] + 1) kind = KIND.spaces;
      }
      kinds[count] = kind;
    }
    kinds[count] = KIND.edge;
    starts[count] = starts[count + 1] = text.length;
    this.length = count + 1;
    return this;
  }
}
