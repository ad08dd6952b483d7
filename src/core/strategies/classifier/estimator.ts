import { groupBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { mapInterval, type Interval } from '../../base/statistics';
import type { Corpus } from '../../corpus/corpus';
import { confusionLoss, defaultSeverity, type Settings } from '../../settings/settings';
import type { BareVerdict, Estimator, Outlook, RegionEstimate } from '../common/strategy';
import { classAccuracies, type ClassAccuracy } from './confusions';
import { evidenceOf, RIVALS } from './evidence';
import { FailureModel } from './failure-model';
import { predictionsOf } from './predictions';
import { estimateRegions } from './regions';
import { Survey } from './survey';

/** What each prediction is expected to lose if it is wrong. */
class Losses {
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
  addVerdict({ index, failed, label, loss }: BareVerdict): void {
    if (!failed || confusionLoss(this.settings, label, this.corpus.executions[index].prediction!.label) !== undefined)
      return;
    this.usual += (loss - this.usual) / ++this.seen;
  }

  at(index: number): number {
    return this.fixed[index] + this.free[index] * this.usual;
  }
}

/** The outlook assumes that a review goes on as in this many last verdicts. */
const RECENT_VERDICTS = 50;

/** A classifier's accuracy, risk and regions, from verdicts that were chosen in any way. */
export class ClassifierEstimator implements Estimator {
  readonly model: FailureModel;
  readonly losses: Losses;
  /** Each is asked for several times between two verdicts. */
  private known: { survey?: Survey; risk?: Interval } = {};
  private readonly seenConfusions = new Set<number>();

  constructor(
    readonly corpus: Corpus,
    settings: Settings,
  ) {
    this.model = new FailureModel(corpus);
    this.losses = new Losses(corpus, settings);
  }

  get survey(): Survey {
    return (this.known.survey ??= new Survey(this.model));
  }

  addVerdict(verdict: BareVerdict): void {
    this.model.addVerdict(verdict);
    this.losses.addVerdict(verdict);
    this.known = {};
    const { labels, labelAt, positionOf } = predictionsOf(this.corpus);
    const { index, failed, label } = verdict;
    if (failed && label !== undefined && positionOf.has(label))
      this.seenConfusions.add(labelAt[index] * labels.length + positionOf.get(label)!);
  }

  accuracy(): Interval {
    const confirmed = this.confirmed(({ failed }) => Number(failed));
    const unseen = this.survey.estimate(this.survey.failures);
    return mapInterval(unseen, (count) => 1 - (confirmed + count) / this.corpus.totalWeight);
  }

  classAccuracy(): ClassAccuracy[] {
    return classAccuracies(this.model, this.survey);
  }

  risk(): Interval {
    return (this.known.risk ??= this.estimateRisk());
  }

  private estimateRisk(): Interval {
    const { corpus, losses, survey } = this;
    const { chances, reviewed } = this.model;
    const { size, weights } = corpus;
    let modelled = 0;
    let squares = 0;
    for (let index = 0; index < size; index++) {
      if (reviewed[index]) continue;
      const loss = losses.at(index);
      const expected = weights[index] * chances[index] * loss;
      modelled += expected;
      squares += expected * loss;
    }
    let correction = 0;
    for (const { verdict, standsFor } of survey.draws) {
      const { index, loss } = verdict;
      correction += standsFor * (loss - chances[index] * losses.at(index));
    }
    // Loss is counted in failures of a typical size. Where a few costly ones make up most of it, those are few and large.
    const unit = squares / modelled || 0;
    const unseen = survey.estimate({ modelled: modelled / unit || 0, correction: unit && correction / unit });
    const confirmed = this.confirmed(({ loss }) => loss);
    return mapInterval(unseen, (count) => (confirmed + count * unit) / corpus.totalWeight);
  }

  regions(): RegionEstimate[] {
    return estimateRegions(this.model, this.survey);
  }

  outlook(moreCost: number): Outlook {
    const { verdicts } = this.model;
    const { size, totalCost } = this.corpus;
    const more = Math.min(size - verdicts.length, (moreCost * size) / totalCost);
    const recent = verdicts.slice(-RECENT_VERDICTS);
    const regions = groupBy(
      verdicts.filter(({ failed }) => failed),
      ({ symptoms }) => regionKey(symptoms),
    );
    // Finding the last confusions that there are is no sign of more to come.
    const firsts = new Set(this.hasSeenEveryConfusion() ? [] : [...regions.values()].map(([first]) => first));
    const rateOf = (holds: (verdict: BareVerdict) => boolean, prior: number): number =>
      (recent.filter(holds).length + prior) / (recent.length + 1);
    return {
      newSymptomChance: 1 - Math.exp(-more * rateOf((verdict) => firsts.has(verdict), 1 / (1 + verdicts.length))),
      narrowing: this.survey.narrowing(more, more * rateOf(({ selection }) => selection.probability !== undefined, 0)),
    };
  }

  private hasSeenEveryConfusion(): boolean {
    const { labels, predictedCount } = predictionsOf(this.corpus);
    return labels.length > 1 && this.seenConfusions.size >= predictedCount * (labels.length - 1);
  }

  private confirmed(valueOf: (verdict: BareVerdict) => number): number {
    return sum(this.model.verdicts.map((verdict) => this.corpus.weights[verdict.index] * valueOf(verdict)));
  }
}
