import { groupBy, sum } from '../../base/collections';
import { mapInterval, type Interval } from '../../base/interval';
import { shareInterval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { SAMPLE_MOVE, type Observation } from '../common/strategy';
import type { ClassAccuracy } from './confusions';

/** The textbook estimate of accuracy: the predictions with no verdict are like those that one move chose. */
export class PlainSample {
  private readonly observations: Observation[] = [];

  constructor(
    private readonly corpus: Corpus,
    private readonly move: string,
  ) {}

  observe(observation: Observation): void {
    this.observations.push(observation);
  }

  /** Undefined until the move has chosen something. */
  accuracy(): Interval | undefined {
    const { totalWeight, size } = this.corpus;
    const { observations } = this;
    const sample = this.sample();
    if (sample.length === 0) return undefined;
    const rest = totalWeight - this.weightOf(observations);
    const sampleSize = 1 / (1 / sample.length + 1 / (size - observations.length));
    const passes = this.weightOf(observations.filter(({ failed }) => !failed));
    return mapInterval(
      shareInterval(this.passShare(sample), sampleSize),
      (share) => (passes + rest * share) / totalWeight,
    );
  }

  /** For each true label in the sample. */
  classAccuracy(): ClassAccuracy[] {
    const complete = this.observations.length === this.corpus.size;
    return [...groupBy(complete ? this.observations : this.sample(), ({ label }) => label)].flatMap(
      ([label, members]) => {
        const share = this.passShare(members);
        const accuracy = complete ? { estimate: share, low: share, high: share } : shareInterval(share, members.length);
        return label === undefined ? [] : { label, accuracy };
      },
    );
  }

  private sample(): Observation[] {
    return this.observations.filter(({ selection }) => selection.move === this.move || selection.move === SAMPLE_MOVE);
  }

  private weightOf(observations: readonly Observation[]): number {
    return sum(observations.map(({ index }) => this.corpus.weights[index]));
  }

  private passShare(observations: readonly Observation[]): number {
    return this.weightOf(observations.filter(({ failed }) => !failed)) / this.weightOf(observations);
  }
}
