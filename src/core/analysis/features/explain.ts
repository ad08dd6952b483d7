import { revealInvisible } from '../../base/format';
import type { Corpus } from '../../corpus/corpus';
import { parseProfileKey } from '../../corpus/profile-key';
import type { Highlight } from '../../corpus/views';
import { findPattern, TEXT_FAMILIES, TRAITS } from './families';
import { featuresOf } from './features';
import { tokensOf, type Tokens } from './tokens';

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
    const { families, sources } = featuresOf(this.corpus);
    const family = TEXT_FAMILIES.at(families[feature]);
    if (!family) return [];
    const side = family.relation === 'lost' || family.relation === 'input' ? 'input' : 'output';
    return findPattern(this.read(side).tokens, family.lens, sources[feature], MOST_SPANS)
      .map(([start, end]): Highlight => ({ side, start, end }))
      .filter(({ start, end }) => end > start);
  }

  /** Completes "It ...". */
  describe(feature: number): string {
    const { families, sources, traits } = featuresOf(this.corpus);
    if (families[feature] === TRAITS) return traits[sources[feature]];
    const family = TEXT_FAMILIES.at(families[feature]);
    if (!family) return describeCovered(this.corpus.profileKeys[sources[feature]]);
    const [span] = this.spans(feature);
    const example = span ? this.read(span.side).text.slice(span.start, span.end) : '';
    // Any other word or number would have made the same pattern.
    const isOneOfMany = family.lens.symbols && /[\p{L}\d]/u.test(example);
    const text = example ? `${isOneOfMany ? 'text shaped like ' : ''}${quote(example)}` : 'no text';
    return {
      lost: `loses ${text} between input and output`,
      gained: `gains ${text} between input and output`,
      input: `has ${text} in its input`,
      output: `has ${text} in its output`,
    }[family.relation];
  }

  private read(side: Highlight['side']): { text: string; tokens: Tokens } {
    if (!this.sides[side]) {
      const text = this.corpus.executions[this.index][side]?.text() ?? '';
      this.sides[side] = { text, tokens: tokensOf(text) };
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
