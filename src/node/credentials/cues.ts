import { getOrAdd } from '../../core/collections';
import type { Rule, Span } from './rule';

const HASHES = 2 ** 15;
const SPACE = /\s|$/g;

/** The low five bits of each of the last three characters, which are the same in both cases of a letter. */
const rolled = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & (HASHES - 1);

/**
 * Finds where in a text each rule has something to look at, in one pass. That is several times as fast as one regular
 * expression of all the cues.
 */
export class CueIndex {
  private readonly isCue = new Uint8Array(HASHES);
  private readonly byHash = new Map<number, { rule: Rule; pattern: RegExp }[]>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      for (const word of rule.cue.words) {
        const hash = [0, 1, 2].reduce((soFar, i) => rolled(soFar, word.charCodeAt(i)), 0);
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
    for (let i = 0, hash = 0; i < text.length; i++) {
      hash = rolled(hash, text.charCodeAt(i));
      if (isCue[hash] === 0) continue;
      for (const { rule, pattern } of this.byHash.get(hash)!) {
        pattern.lastIndex = i - 2;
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
