import { getOrAdd } from '../../base/collections';
import { mapInterval, ratioInterval, type Interval } from '../../base/statistics';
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
export function expectedConfusions({ corpus, chances, reviewed }: FailureModel, survey: Survey): PredictedAs[] {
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
    if (reviewed[index]) continue;
    const failures = corpus.weights[index] * chances[index];
    all[labelAt[index]].population += corpus.weights[index];
    all[labelAt[index]].failures.modelled += failures;
    spread(index, 'modelled', failures);
  }
  for (const { verdict, standsFor } of survey.draws) {
    const { index, failed, label } = verdict;
    const { failures, byActual } = all[labelAt[index]];
    failures.correction += standsFor * (Number(failed) - chances[index]);
    spread(index, 'correction', -standsFor * chances[index]);
    if (!failed) continue;
    if (label === undefined) spread(index, 'correction', standsFor);
    else if (positionOf.has(label)) getOrAdd(byActual, positionOf.get(label)!, emptyTally).correction += standsFor;
  }
  return all;
}

export interface ClassAccuracy {
  label: string;
  accuracy: Interval;
}

/** For each true label, the share of its inputs that the model gets right. A label with under half an input is left out. */
export function classAccuracies(model: FailureModel, survey: Survey): ClassAccuracy[] {
  const { corpus, verdicts } = model;
  const { labels, labelAt, positionOf } = predictionsOf(corpus);
  const { rivals, rivalShares } = evidenceOf(corpus);
  const classes = labels.map(() => ({ passes: 0, failures: 0, missed: emptyTally() }));
  for (const { index, failed, label } of verdicts) {
    const weight = corpus.weights[index];
    if (!failed) classes[labelAt[index]].passes += weight;
    else if (label === undefined) {
      // The reviewer named no true label, so the likeliest ones share the failure.
      for (let at = index * RIVALS; at < (index + 1) * RIVALS; at++)
        classes[rivals[at]].failures += weight * rivalShares[at];
    } else if (positionOf.has(label)) classes[positionOf.get(label)!].failures += weight;
  }
  const confusions = expectedConfusions(model, survey);
  for (const { byActual } of confusions)
    for (const [actual, tally] of byActual) addTally(classes[actual].missed, tally);
  return labels.flatMap((label, position) => {
    const { passes, failures, missed } = classes[position];
    const { population, failures: wrong } = confusions[position];
    const right = mapInterval(survey.estimate(wrong, population), (count) => passes + population - count);
    const lost = mapInterval(
      survey.estimate(missed, survey.unreviewedWeight - population),
      (count) => failures + count,
    );
    return right.estimate + lost.estimate < 0.5 ? [] : { label, accuracy: ratioInterval(right, lost) };
  });
}
