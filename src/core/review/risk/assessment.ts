import { groupBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { mean, type Interval } from '../../base/statistics';
import { defaultSeverity } from '../../settings/settings';
import type { Estimator, RegionEstimate } from '../../strategies/common/strategy';
import { acceptedLoss, isAcceptedFailure } from '../changes/acceptance';
import { drawnInto, lateCohorts, type LateCohort } from '../changes/cohorts';
import { outdatedRegions, type OutdatedRegion } from '../changes/outdated-regions';
import type { ReviewedCorpus, StrategyUse } from '../log/reviewed-corpus';
import type { Verdict } from '../log/verdict';

/** A strategy's estimate, with what it cannot see: signatures' matches, failures that changed, and unvouched cohorts. */
export interface Assessment {
  risk: Interval;
  accuracy?: Interval;
  regions(): RegionEstimate[];
  outdated: OutdatedRegion[];
  /** Each with what it adds to the top of the interval, before any overlap with `outdated` is taken off. */
  unvouched: (LateCohort & { doubt: number })[];
}

interface Evidence {
  estimator: Estimator;
  verdicts: readonly Verdict[];
  matches: readonly Verdict[];
  outdated: OutdatedRegion[];
}

const NOTHING: Interval = { estimate: 0, low: 0, high: 0 };

const byRegion = <T extends { symptoms: readonly string[] }>(items: Iterable<T>): Map<string, T[]> =>
  groupBy(items, ({ symptoms }) => regionKey(symptoms));

/** Each region as the strategy has it, and as large as the rest of the evidence shows it to be. */
function raisedRegions(reviewed: ReviewedCorpus, evidence: Evidence, cohorts: readonly LateCohort[]) {
  const { weights, totalWeight } = reviewed.corpus;
  const { estimator, verdicts, matches, outdated } = evidence;
  const [modelled, matched, left] = [byRegion(estimator.regions()), byRegion(matches), byRegion(outdated)];
  const read = byRegion(verdicts.filter(({ failed }) => failed));
  const tally = (some: readonly Verdict[] = []): { count: number; risk: number } => ({
    count: sum(some.map(({ index }) => weights[index])),
    risk: sum(some.map(({ index, loss }) => weights[index] * loss)) / totalWeight,
  });
  const isMatched = new Set(matches.map(({ index }) => index));

  return [...byRegion([...[...modelled.values()].flat(), ...matches, ...outdated])].map(([key, [{ symptoms }]]) => {
    const own = modelled.get(key)?.[0] ?? { symptoms, failures: 0, risk: NOTHING, likely: [] };
    const [confirmed, found, before] = [tally(read.get(key)), tally(matched.get(key)), left.get(key)?.[0]];
    const added = estimator.leavesOutMatches ? found : tally();
    const perFailure = (before?.loss ?? mean(read.get(key)?.map(({ loss }) => loss) ?? [0])) / totalWeight;
    const inCohorts = cohorts.map((cohort) => drawnInto(cohort, (one) => regionKey(one.symptoms) === key));
    const drawnAt = (end: keyof Interval): number => confirmed.count + sum(inCohorts.map((count) => count[end]));
    const drawn = Math.max(0, drawnAt('estimate') - Math.max(confirmed.count, own.failures));
    const carried = sum(Object.values(before?.expected ?? {}));
    const known = confirmed.risk + found.risk;
    const estimate = Math.max(own.risk.estimate + added.risk + drawn * perFailure, known + carried * perFailure);
    const top = known + carried * perFailure * (before?.spread ?? 1);
    const chances = new Map((before?.leftBehind ?? []).map(({ index, chance }) => [index, chance]));
    for (const { index, chance } of own.likely) chances.set(index, Math.max(chance, chances.get(index) ?? 0));
    const raised: RegionEstimate = {
      symptoms,
      failures: Math.max(own.failures + added.count + drawn, confirmed.count + found.count + carried),
      risk: {
        estimate,
        low: Math.max(
          own.risk.low + added.risk,
          found.count > 0 ? known : 0,
          drawn > 0 ? drawnAt('low') * perFailure : 0,
        ),
        high: Math.max(own.risk.high + added.risk, drawnAt('high') * perFailure, estimate, top),
      },
      likely: [...chances].flatMap(([index, chance]) => (isMatched.has(index) ? [] : { index, chance })),
    };
    return { own, raised };
  });
}

function assessed(reviewed: ReviewedCorpus, evidence: Evidence): Assessment {
  const { corpus, settings, lacking } = reviewed;
  const { estimator, verdicts, matches, outdated } = evidence;
  const [usualLoss, worstLoss] = [defaultSeverity(settings).loss, settings.severities.at(-1)!.loss];
  // With no execution that ran normally there is no evidence, and a risk of 0 would read as a clean bill.
  if (corpus.size === 0)
    return { risk: { estimate: usualLoss, low: 0, high: worstLoss }, regions: () => [], outdated, unvouched: [] };

  const { totalWeight, weights } = corpus;
  const cohorts = lateCohorts(reviewed, verdicts);
  const unvouched = cohorts
    .filter(({ missing }) => missing > 0)
    .map((cohort) => {
      const failures = cohort.missing * cohort.worstRate * cohort.unread;
      const loss = Math.max(usualLoss, ...cohort.draws.map((draw) => draw.loss));
      return { ...cohort, failures, doubt: (failures * loss) / totalWeight };
    });
  let regions: ReturnType<typeof raisedRegions> | undefined;
  const raise = (): NonNullable<typeof regions> => (regions ??= raisedRegions(reviewed, evidence, cohorts));
  const matchedRisk = sum(matches.map(({ index, loss }) => weights[index] * loss)) / totalWeight;
  // Regions are slow to size, and are not needed where the parts just add up.
  const addsUp =
    outdated.length === 0 &&
    (matches.length === 0 || estimator.leavesOutMatches) &&
    !cohorts.some(({ draws }) => draws.some(({ failed }) => failed));
  const residueAt = (end: keyof Interval): number =>
    sum(outdated.map(({ residue, loss, spread }) => residue * loss * { low: 0, estimate: 1, high: spread }[end]));
  const rise = (end: keyof Interval): number =>
    addsUp
      ? matchedRisk
      : sum(raise().map(({ own, raised }) => raised.risk[end] - own.risk[end])) + residueAt(end) / totalWeight;

  const overlap = sum(outdated.map(({ expected, loss }) => expected.changed * Math.min(loss, usualLoss))) / totalWeight;
  const removed = sum(outdated.map(({ doubted, loss }) => doubted * loss)) / totalWeight;
  const doubt = Math.max(0, sum(unvouched.map((cohort) => cohort.doubt)) - overlap) + removed;
  const own = estimator.risk();
  const estimate = own.estimate + rise('estimate');
  const confirmed = sum(verdicts.map(({ index, loss }) => weights[index] * (loss - worstLoss))) / totalWeight;
  const ceiling = Math.max(own.high, worstLoss + confirmed);
  // The strategy's error and that of what is carried over are independent, so they add as variances do.
  const margin = Math.hypot(own.high - own.estimate, Math.max(0, rise('high') - rise('estimate')));
  const high = Math.min(ceiling, estimate + margin + doubt) + (lacking * usualLoss) / (totalWeight + lacking);
  const risk = { estimate, low: Math.min(estimate, own.low + rise('low')), high: Math.max(estimate, high) };

  let accuracy = estimator.accuracy?.();
  if (accuracy) {
    const more = addsUp
      ? 0
      : sum([
          ...raise().map(({ own, raised }) => raised.failures - own.failures),
          ...outdated.map((one) => one.residue),
        ]);
    const doubted =
      more +
      lacking +
      sum([
        ...unvouched.map((one) => one.failures),
        ...outdated.map(
          ({ doubted, residue, expected, spread }) => doubted + (residue + expected.unchanged) * (spread - 1),
        ),
      ]);
    const less = (share: number, failures: number): number => Math.max(0, share - failures / totalWeight);
    accuracy = { ...accuracy, estimate: less(accuracy.estimate, more), low: less(accuracy.low, doubted) };
  }
  const regionsLeft = (): RegionEstimate[] => raise().flatMap(({ raised }) => (raised.failures > 0 ? raised : []));
  return { risk, accuracy, regions: regionsLeft, outdated, unvouched };
}

export function assess(reviewed: ReviewedCorpus, use = reviewed.lastStrategy()): Assessment {
  const estimator = reviewed.model(use);
  const { state } = reviewed;
  return state.kept(estimator, () => {
    const matches = [...state.matches.values()];
    return assessed(reviewed, { estimator, verdicts: state.verdictList, matches, outdated: outdatedRegions(reviewed) });
  });
}

/** The assessment had the accepted failures been passes. Estimating afresh also takes out the uncertainty that they bring. */
export function assessUnaccepted(reviewed: ReviewedCorpus, use: StrategyUse): Assessment {
  const { state } = reviewed;
  if (state.acceptedRegions.size === 0) return assess(reviewed, use);
  const asPass = { failed: false, symptoms: [], loss: 0, label: undefined };
  const verdicts = state.verdictList.map((one) => (isAcceptedFailure(reviewed, one) ? { ...one, ...asPass } : one));
  const matches = [...state.matches.values()].filter((match) => !isAcceptedFailure(reviewed, match));
  const estimator = reviewed.createStrategy(use, matches);
  for (const verdict of verdicts) estimator.addVerdict(verdict);
  const outdated = outdatedRegions(reviewed).map((region) =>
    region.loss <= (acceptedLoss(reviewed, region.symptoms) ?? -1)
      ? { ...region, doubted: 0, residue: 0, expected: { ...region.expected, unchanged: 0 } }
      : region,
  );
  return assessed(reviewed, { estimator, verdicts, matches, outdated });
}
