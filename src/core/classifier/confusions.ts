import { getOrAdd } from '../collections';
import { evidenceOf, RIVALS } from './evidence';
import type { FailureModel } from './failure-model';
import { predictionsOf } from './predictions';
import type { Survey, Tally } from './survey';

/** The failures that are expected among the predictions of one label that have no verdict. */
interface PredictedAs {
  population: number;
  failures: Tally;
  /** By the position of the true label. */
  byActual: Map<number, Tally>;
}

export const emptyTally = (): Tally => ({ modelled: 0, correction: 0 });

export function addTally(target: Tally, { modelled, correction }: Tally, share = 1): void {
  target.modelled += share * modelled;
  target.correction += share * correction;
}

/** One entry for each label. */
export function expectedConfusions({ corpus, chances, observed }: FailureModel, survey: Survey): PredictedAs[] {
  const { labels, labelAt, positionOf } = predictionsOf(corpus);
  const { rivals, rivalShares } = evidenceOf(corpus);
  const all = labels.map((): PredictedAs => ({ population: 0, failures: emptyTally(), byActual: new Map() }));
  function spread(index: number, field: keyof Tally, failures: number): void {
    const { byActual } = all[labelAt[index]];
    let named = 0;
    for (let at = index * RIVALS; at < (index + 1) * RIVALS; at++) named += rivalShares[at];
    for (let at = index * RIVALS; at < (index + 1) * RIVALS && rivalShares[at] > 0; at++) {
      getOrAdd(byActual, rivals[at], emptyTally)[field] += (failures * rivalShares[at]) / named;
    }
  }
  for (let index = 0; index < corpus.size; index++) {
    if (observed[index]) continue;
    const failures = corpus.weights[index] * chances[index];
    all[labelAt[index]].population += corpus.weights[index];
    all[labelAt[index]].failures.modelled += failures;
    spread(index, 'modelled', failures);
  }
  for (const { observation, standsFor } of survey.draws) {
    const { index, failed, label } = observation;
    const { failures, byActual } = all[labelAt[index]];
    failures.correction += standsFor * (Number(failed) - chances[index]);
    spread(index, 'correction', -standsFor * chances[index]);
    if (!failed) continue;
    if (label === undefined) spread(index, 'correction', standsFor);
    else if (positionOf.has(label)) getOrAdd(byActual, positionOf.get(label)!, emptyTally).correction += standsFor;
  }
  return all;
}
