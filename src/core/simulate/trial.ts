import type { Corpus } from '../corpus/corpus';
import { seededRandom } from '../random';
import type { Strategy } from '../strategies/strategy';
import type { Reviewer } from './conditions';

export interface TrialStep {
  index: number;
  /** The symptoms that the reviewer named. */
  symptoms: readonly string[];
  /** The share of the total cost spent, with this review. */
  spent: number;
}

/** A review that a program answers. It makes the choices that a real review with this seed would make. */
export class Trial {
  readonly steps: TrialStep[] = [];
  private readonly open: Uint8Array;
  private cost = 0;

  constructor(
    private readonly corpus: Corpus,
    readonly strategy: Strategy,
    private readonly setup: { name: string; seed: number; reviewer: Reviewer },
  ) {
    this.open = new Uint8Array(corpus.size).fill(1);
  }

  /** Reviews until the next execution would take the cost spent past this share. */
  runTo(share: number): void {
    const { corpus, strategy, steps, open } = this;
    const { name, seed, reviewer } = this.setup;
    while (steps.length < corpus.size) {
      const { index, move, probability } = strategy.next(open, seededRandom(seed, steps.length));
      const spent = (this.cost + corpus.costs[index]) / corpus.totalCost;
      if (spent > share) return;
      const outcome = reviewer(index);
      strategy.observe({ ...outcome, selection: { strategy: name, move, probability } });
      open[index] = 0;
      this.cost += corpus.costs[index];
      steps.push({ index, symptoms: outcome.symptoms, spent });
    }
  }
}
