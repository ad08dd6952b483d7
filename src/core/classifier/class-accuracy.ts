import type { Interval } from '../risk/interval';
import { addTally, emptyTally, expectedConfusions } from './confusions';
import { evidenceOf, RIVALS } from './evidence';
import type { FailureModel } from './failure-model';
import { predictionsOf } from './predictions';
import { mapInterval, ratioInterval } from './share-interval';
import type { Survey } from './survey';

export interface ClassAccuracy {
  label: string;
  accuracy: Interval;
}

/** For each true label, the share of its inputs that the model gets right. A label with under half an input is left out. */
export function classAccuracies(model: FailureModel, survey: Survey): ClassAccuracy[] {
  const { corpus, observations } = model;
  const { labels, labelAt, positionOf } = predictionsOf(corpus);
  const { rivals, rivalShares } = evidenceOf(corpus);
  const classes = labels.map(() => ({ passes: 0, failures: 0, missed: emptyTally() }));
  for (const { index, failed, label } of observations) {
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
      survey.estimate(missed, survey.unobservedWeight - population),
      (count) => failures + count,
    );
    return right.estimate + lost.estimate < 0.5 ? [] : { label, accuracy: ratioInterval(right, lost) };
  });
}
