import { groupBy, sum } from '../../base/collections';
import { mapInterval, shareInterval, type Interval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { SAMPLE_MOVE, type BareVerdict } from '../common/strategy';
import type { ClassAccuracy } from './confusions';

/** The textbook estimate of accuracy: the predictions with no verdict are like those that one move chose. */
export class PlainSample {
  private readonly verdicts: BareVerdict[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly move: string,
  ) {}

  addVerdict(verdict: BareVerdict): void {
    this.verdicts.push(verdict);
  }

  /** Undefined until the move has chosen something. */
  accuracy(): Interval | undefined {
    const { totalWeight, size } = this.corpus;
    const { verdicts } = this;
    const sample = this.sample();
    if (sample.length === 0) return undefined;
    const rest = totalWeight - this.weightOf(verdicts);
    const sampleSize = 1 / (1 / sample.length + 1 / (size - verdicts.length));
    const passes = this.weightOf(verdicts.filter(({ failed }) => !failed));
    return mapInterval(
      shareInterval(this.passShare(sample), sampleSize),
      (share) => (passes + rest * share) / totalWeight,
    );
  }

  /** For each true label in the sample. */
  classAccuracy(): ClassAccuracy[] {
    const complete = this.verdicts.length === this.corpus.size;
    return [...groupBy(complete ? this.verdicts : this.sample(), ({ label }) => label)].flatMap(([label, members]) => {
      const share = this.passShare(members);
      const accuracy = complete ? { estimate: share, low: share, high: share } : shareInterval(share, members.length);
      return label === undefined ? [] : { label, accuracy };
    });
  }

  private sample(): BareVerdict[] {
    return this.verdicts.filter(({ selection }) => selection.move === this.move || selection.move === SAMPLE_MOVE);
  }

  private weightOf(verdicts: readonly BareVerdict[]): number {
    return sum(verdicts.map(({ index }) => this.corpus.weights[index]));
  }

  private passShare(verdicts: readonly BareVerdict[]): number {
    return this.weightOf(verdicts.filter(({ failed }) => !failed)) / this.weightOf(verdicts);
  }
}
