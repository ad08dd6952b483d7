import { groupBy, sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { regionKey } from '../review/verdict';
import type { Interval } from '../risk/interval';
import type { Settings } from '../settings/settings';
import type { Estimator, Observation, Outlook, RegionEstimate } from '../strategies/strategy';
import { classAccuracies, type ClassAccuracy } from './class-accuracy';
import { FailureModel } from './failure-model';
import { Losses } from './losses';
import { predictionsOf } from './predictions';
import { estimateRegions } from './regions';
import { mapInterval } from './share-interval';
import { Survey } from './survey';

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

  observe(observation: Observation): void {
    this.model.observe(observation);
    this.losses.observe(observation);
    this.known = {};
    const { labels, labelAt, positionOf } = predictionsOf(this.corpus);
    const { index, failed, label } = observation;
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
    const { chances, observed } = this.model;
    const { size, weights } = corpus;
    let modelled = 0;
    let squares = 0;
    for (let index = 0; index < size; index++) {
      if (observed[index]) continue;
      const loss = losses.at(index);
      const expected = weights[index] * chances[index] * loss;
      modelled += expected;
      squares += expected * loss;
    }
    let correction = 0;
    for (const { observation, standsFor } of survey.draws) {
      const { index, loss } = observation;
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
    const { observations } = this.model;
    const { size, totalCost } = this.corpus;
    const verdicts = Math.min(size - observations.length, (moreCost * size) / totalCost);
    const recent = observations.slice(-RECENT_VERDICTS);
    const regions = groupBy(
      observations.filter(({ failed }) => failed),
      ({ symptoms }) => regionKey(symptoms),
    );
    // Finding the last confusions that there are is no sign of more to come.
    const firsts = new Set(this.hasSeenEveryConfusion() ? [] : [...regions.values()].map(([first]) => first));
    const rateOf = (holds: (observation: Observation) => boolean, prior: number): number =>
      (recent.filter(holds).length + prior) / (recent.length + 1);
    return {
      newSymptomChance:
        1 - Math.exp(-verdicts * rateOf((observation) => firsts.has(observation), 1 / (1 + observations.length))),
      narrowing: this.survey.narrowing(
        verdicts,
        verdicts * rateOf(({ selection }) => selection.probability !== undefined, 0),
      ),
    };
  }

  private hasSeenEveryConfusion(): boolean {
    const { labels, predictedCount } = predictionsOf(this.corpus);
    return labels.length > 1 && this.seenConfusions.size >= predictedCount * (labels.length - 1);
  }

  private confirmed(valueOf: (observation: Observation) => number): number {
    return sum(
      this.model.observations.map((observation) => this.corpus.weights[observation.index] * valueOf(observation)),
    );
  }
}
