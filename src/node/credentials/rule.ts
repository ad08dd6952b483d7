import { getOrAdd } from '../../core/base/collections';

export type Span = readonly [start: number, end: number];

/** What stands in or near every credential of a kind, in any case. A rule looks only around its cues. */
export interface Cue {
  /** Each has three characters or more. */
  words: readonly string[];
  /** What follows the word, where that alone is common. */
  then?: RegExp;
  /** How far to each side the rule must see, apart from the rest of the word there. */
  reach: number;
}

/** Finds one kind of credential. */
export interface Rule {
  /** What users are told was found. */
  kind: string;
  cue: Cue;
  find(text: string): Span[];
}

export const cue = (words: readonly string[], then?: RegExp, reach = 120): Cue => ({ words, then, reach });

export const MAX_KEY_LENGTH = 16_000;

export const PRIVATE_KEY_CUE = cue(['private key'], /(?: block)?-----/, MAX_KEY_LENGTH + 100);

const SPACE = /\s|$/g;

/** Of three characters: the low five bits of each, which are the same in both cases of a letter. */
const hashAt = (text: string, at: number): number =>
  ((text.charCodeAt(at) & 31) << 10) | ((text.charCodeAt(at + 1) & 31) << 5) | (text.charCodeAt(at + 2) & 31);

/** The next place with a marked hash, or -1. Every character of an import passes through this loop, so it calls nothing. */
function nextMarked(text: string, from: number, isMarked: Uint8Array): number {
  const { length } = text;
  if (from + 2 >= length) return -1;
  let hash = hashAt(text, from) >> 5;
  for (let i = from + 2; i < length; i++) {
    hash = ((hash << 5) | (text.charCodeAt(i) & 31)) & 0x7fff;
    if (isMarked[hash] === 1) return i - 2;
  }
  return -1;
}

/**
 * Finds where in a text each rule has something to look at, in one pass. That is several times as fast as one regular
 * expression of all the cues.
 */
export class CueIndex {
  private readonly isCue = new Uint8Array(2 ** 15);
  private readonly byHash = new Map<number, { rule: Rule; pattern: RegExp }[]>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      for (const word of rule.cue.words) {
        const hash = hashAt(word, 0);
        const pattern = new RegExp(word.replace(/\W/g, '\\$&') + (rule.cue.then?.source ?? ''), 'iy');
        this.isCue[hash] = 1;
        getOrAdd(this.byHash, hash, () => []).push({ rule, pattern });
      }
    }
  }

  /** For each rule with a cue in the text, the stretches around them. These do not overlap, and none ends in a word. */
  stretchesIn(text: string): Map<Rule, Span[]> | undefined {
    const { isCue } = this;
    let stretches: Map<Rule, Span[]> | undefined;
    for (let i = nextMarked(text, 0, isCue); i >= 0; i = nextMarked(text, i + 1, isCue)) {
      for (const { rule, pattern } of this.byHash.get(hashAt(text, i))!) {
        pattern.lastIndex = i;
        if (pattern.test(text))
          widen(
            getOrAdd((stretches ??= new Map()), rule, () => []),
            text,
            i,
            rule.cue.reach,
          );
      }
    }
    return stretches;
  }
}

function widen(stretches: Span[], text: string, at: number, reach: number): void {
  const last = stretches.at(-1);
  if (last && last[1] >= Math.min(text.length, at + reach)) return;
  const start = last && last[1] >= at - reach ? stretches.pop()![0] : Math.max(0, at - reach);
  SPACE.lastIndex = Math.min(text.length, at + reach);
  stretches.push([start, SPACE.exec(text)!.index]);
}
