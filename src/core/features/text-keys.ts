import { groupBy } from '../collections';
import type { SparseSetsBuilder } from '../corpus/sparse-sets';
import { RELATIONS, TEXT_FAMILIES } from './families';
import { type Lens, readPatterns } from './patterns';
import { Tokens } from './tokens';

const PASSES = [...groupBy(TEXT_FAMILIES, ({ lens }) => lens)].map(([lens, families]) => {
  const [lost, gained, input, output] = RELATIONS.map((name) => families.find((f) => f.relation === name)?.base ?? -1);
  return { lens, lost, gained, input, output };
});

const MOST_PATTERNS = Math.max(...PASSES.map(({ lens }) => 2 ** lens.bits));

/** Finds the keys of an execution's text features, by counting each pattern in its input and in its output. */
export class TextKeyReader {
  private readonly tokens = [new Tokens(), new Tokens()];
  private patterns = new Int32Array(0);
  /** Two counts a pattern, the input's and the output's. All 0 between passes. */
  private readonly counts = new Uint32Array(2 * MOST_PATTERNS);
  private readonly met = new Int32Array(MOST_PATTERNS);
  private metCount = 0;

  read(inputText: string | undefined, outputText: string | undefined, keys: SparseSetsBuilder): void {
    const inputTokens = inputText === undefined ? undefined : this.tokens[0].read(inputText);
    const outputTokens = outputText === undefined ? undefined : this.tokens[1].read(outputText);
    const compared = Boolean(inputTokens && outputTokens);
    const { counts, met } = this;
    for (const { lens, lost, gained, input, output } of PASSES) {
      this.metCount = 0;
      if (inputTokens) this.count(inputTokens, lens, 0);
      if (outputTokens && Math.max(lost, gained, output) >= 0) this.count(outputTokens, lens, 1);
      for (let at = 0; at < this.metCount; at++) {
        const pattern = met[at];
        const before = counts[2 * pattern];
        const after = counts[2 * pattern + 1];
        counts[2 * pattern] = counts[2 * pattern + 1] = 0;
        if (compared && lost >= 0 && before > after) keys.add(lost + pattern);
        if (compared && gained >= 0 && after > before) keys.add(gained + pattern);
        if (input >= 0 && before > 0) keys.add(input + pattern);
        if (output >= 0 && after > 0) keys.add(output + pattern);
      }
    }
  }

  private count(tokens: Tokens, lens: Lens, side: number): void {
    if (this.patterns.length < tokens.length) this.patterns = new Int32Array(tokens.kinds.length);
    const { patterns, counts, met } = this;
    const length = readPatterns(tokens, lens, patterns);
    let { metCount } = this;
    for (let at = 0; at < length; at++) {
      const pattern = patterns[at];
      if ((counts[2 * pattern] | counts[2 * pattern + 1]) === 0) met[metCount++] = pattern;
      counts[2 * pattern + side]++;
    }
    this.metCount = metCount;
  }
}
