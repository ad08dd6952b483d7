import type { Corpus } from '../corpus/corpus';
import { parseProfileKey } from '../corpus/profile-key';
import { revealInvisible } from '../format';
import type { Highlight } from '../strategies/strategy';
import { PROFILE_BASE, textFamilyOf } from './families';
import { featuresOf } from './features';
import { readPatterns } from './patterns';
import { Tokens } from './tokens';

const MOST_SPANS = 5;
const QUOTED_CHARACTERS = 40;

function quote(text: string): string {
  const half = QUOTED_CHARACTERS / 2;
  const short = text.length > QUOTED_CHARACTERS ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
  return `“${revealInvisible(short).replaceAll('\n', '↵').replaceAll('\t', '⇥')}”`;
}

/** Says where in one execution its features are, and what they are in words. */
export class Explainer {
  private readonly sides: Partial<Record<Highlight['side'], { text: string; tokens: Tokens }>> = {};

  constructor(
    private readonly corpus: Corpus,
    private readonly index: number,
  ) {}

  /** The first few places that show a feature. One from the profile has none. */
  spans(feature: number): Highlight[] {
    const key = featuresOf(this.corpus).keys[feature];
    if (key >= PROFILE_BASE) return [];
    const { lens, relation, base } = textFamilyOf(key);
    const side = relation === 'lost' || relation === 'input' ? 'input' : 'output';
    const { tokens } = this.read(side);
    const patterns = new Int32Array(tokens.length);
    const tokenAt: number[] = [];
    const found = patterns.subarray(0, readPatterns(tokens, lens, patterns, tokenAt));
    const spans: Highlight[] = [];
    for (let at = -1; spans.length < MOST_SPANS && (at = found.indexOf(key - base, at + 1)) >= 0;) {
      spans.push({ side, start: tokens.starts[tokenAt[at]], end: tokens.starts[tokenAt[at + lens.length - 1] + 1] });
    }
    return spans.filter(({ start, end }) => end > start);
  }

  /** Completes "It ...". */
  describe(feature: number): string {
    const { keys, traits } = featuresOf(this.corpus);
    const key = keys[feature];
    if (key >= PROFILE_BASE) {
      const { profileKeys } = this.corpus;
      const position = key - PROFILE_BASE;
      return position < profileKeys.length
        ? describeCovered(profileKeys[position])
        : traits[position - profileKeys.length];
    }
    const [span] = this.spans(feature);
    const text = span ? quote(this.read(span.side).text.slice(span.start, span.end)) : 'an empty text';
    return {
      lost: `loses ${text} between input and output`,
      gained: `gains ${text} between input and output`,
      input: `has ${text} in its input`,
      output: `has ${text} in its output`,
    }[textFamilyOf(key).relation];
  }

  private read(side: Highlight['side']): { text: string; tokens: Tokens } {
    if (!this.sides[side]) {
      const text = this.corpus.executions[this.index][side]?.text() ?? '';
      this.sides[side] = { text, tokens: new Tokens().read(text) };
    }
    return this.sides[side];
  }
}

function describeCovered(profileKey: string): string {
  const key = parseProfileKey(profileKey);
  if (key.kind === 'opaque') return `has ${quote(profileKey)} in its profile`;
  const place = `${key.file}:${key.line}`;
  return key.kind === 'line' ? `runs ${place}` : `calls ${key.name} (${place})`;
}
