import { sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { confusionLoss, defaultSeverity } from '../review/severity';
import type { Settings } from '../settings/settings';
import type { Observation } from '../strategies/strategy';
import { evidenceOf, RIVALS } from './evidence';
import { predictionsOf } from './predictions';

/** What each prediction is expected to lose if it is wrong. */
export class Losses {
  /** The part that the settings' confusions fix, and the chance that none of them applies. */
  private readonly fixed: Float64Array;
  private readonly free: Float64Array;
  private usual: number;
  private seen = 1;

  constructor(
    private readonly corpus: Corpus,
    private readonly settings: Settings,
  ) {
    this.fixed = new Float64Array(corpus.size);
    this.free = new Float64Array(corpus.size).fill(1);
    this.usual = defaultSeverity(settings).loss;
    if (settings.confusions.length === 0) return;
    const { labels, labelAt } = predictionsOf(corpus);
    const { rivals, rivalShares } = evidenceOf(corpus);
    for (let index = 0; index < corpus.size; index++) {
      const shares = [...rivalShares.subarray(index * RIVALS, (index + 1) * RIVALS)];
      [...shares, Math.max(0, 1 - sum(shares))].forEach((share, rank) => {
        const actual = rank < RIVALS ? labels[rivals[index * RIVALS + rank]] : undefined;
        const loss = confusionLoss(settings, actual, labels[labelAt[index]]);
        if (loss === undefined) return;
        this.fixed[index] += share * loss;
        this.free[index] = Math.max(0, this.free[index] - share);
      });
    }
  }

  /** Where no confusion sets the loss, it is the mean of the default severity's and those of the failures seen. */
  observe({ index, failed, label, loss }: Observation): void {
    if (!failed || confusionLoss(this.settings, label, this.corpus.executions[index].prediction!.label) !== undefined)
      return;
    this.usual += (loss - this.usual) / ++this.seen;
  }

  at(index: number): number {
    return this.fixed[index] + this.free[index] * this.usual;
  }
}
