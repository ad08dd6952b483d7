import { getOrAdd, groupBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { mapInterval } from '../../base/statistics';
import type { BareVerdict, RegionEstimate } from '../common/strategy';
import { addTally, emptyTally, expectedConfusions } from './confusions';
import { evidenceOf, RIVALS } from './evidence';
import type { FailureModel } from './failure-model';
import { predictionsOf } from './predictions';
import type { Survey } from './survey';

const LEAST_LIKELY = 0.25;
const ANY_LABEL = -1;

/** A region's part in the failures expected of one predicted label, and of one true label or any. */
interface Claim {
  actual: number;
  share: number;
  region: RegionEstimate;
}

/**
 * A region is mostly one confusion, but a reviewer may leave out the true label or name other symptoms. So each
 * failure seen claims an equal share of the expected failures that are like it, for its own region.
 */
export function estimateRegions(model: FailureModel, survey: Survey): RegionEstimate[] {
  const { corpus, verdicts, reviewed, localChances } = model;
  const { labelAt, positionOf } = predictionsOf(corpus);
  const { rivals, rivalShares } = evidenceOf(corpus);
  const confusions = expectedConfusions(model, survey);
  const failures = verdicts.filter(({ failed }) => failed);
  const actualOf = ({ label }: BareVerdict): number =>
    label === undefined ? ANY_LABEL : (positionOf.get(label) ?? ANY_LABEL);
  const shareOf = new Map<BareVerdict, number>();
  for (const alike of groupBy(failures, ({ index }) => labelAt[index]).values()) {
    const byActual = groupBy(alike, actualOf);
    const named = 1 - (byActual.get(ANY_LABEL)?.length ?? 0) / alike.length;
    for (const [actual, same] of byActual) {
      for (const failure of same) shareOf.set(failure, actual === ANY_LABEL ? 1 / alike.length : named / same.length);
    }
  }

  const claims = new Map<number, Claim[]>();
  const regions = [...groupBy(failures, ({ symptoms }) => regionKey(symptoms)).values()].map((members) => {
    const tally = emptyTally();
    const own: (Omit<Claim, 'region'> & { predicted: number })[] = [];
    let population = 0;
    for (const [predicted, alike] of groupBy(members, ({ index }) => labelAt[index])) {
      const expected = confusions[predicted];
      population += expected.population;
      for (const [actual, same] of groupBy(alike, actualOf)) {
        const share = shareOf.get(same[0])! * same.length;
        addTally(
          tally,
          actual === ANY_LABEL ? expected.failures : (expected.byActual.get(actual) ?? emptyTally()),
          share,
        );
        own.push({ predicted, actual, share });
      }
    }
    const unseen = survey.estimate(tally, population);
    const confirmed = sum(members.map(({ index }) => corpus.weights[index]));
    const loss = sum(members.map(({ index, loss }) => corpus.weights[index] * loss)) / confirmed;
    const region: RegionEstimate = {
      symptoms: members[0].symptoms,
      failures: confirmed + unseen.estimate,
      risk: mapInterval(unseen, (count) => ((confirmed + count) * loss) / corpus.totalWeight),
      likely: [],
    };
    for (const { predicted, ...claim } of own) getOrAdd(claims, predicted, () => []).push({ ...claim, region });
    return region;
  });

  for (let index = 0; index < corpus.size; index++) {
    if (reviewed[index] || localChances[index] < LEAST_LIKELY) continue;
    for (const { actual, share, region } of claims.get(labelAt[index]) ?? []) {
      let fit = Number(actual === ANY_LABEL);
      for (let at = index * RIVALS; at < (index + 1) * RIVALS; at++) if (rivals[at] === actual) fit += rivalShares[at];
      const chance = localChances[index] * fit * share;
      if (chance >= LEAST_LIKELY && region.likely.at(-1)?.index !== index) region.likely.push({ index, chance });
    }
  }
  return regions;
}
