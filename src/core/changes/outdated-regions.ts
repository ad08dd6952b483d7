import { groupBy, mean, memoize, sum } from '../collections';
import type { LogEntry } from '../review/entries';
import { MemoryLog } from '../review/memory-log';
import { ReviewedCorpus } from '../review/reviewed-corpus';
import { contentKey, findSeen, seenOf } from '../review/seen';
import type { ReviewState } from '../review/state';
import { regionKey, showsAll, type Verdict } from '../review/verdict';
import { isAcceptedCrash } from '../risk/acceptance';
import { defaultStrategyName } from '../strategies';
import type { RegionEstimate } from '../strategies/strategy';
import { cohortsOf } from './cohorts';
import { corpusWith, crashedIds, versionsBefore } from './history';

// Today's outputs hold no trace of a failure that has changed. So what is left of its region is told by the corpus as
// it was: the members that were expected then, and what has become of each.

/** How much of a member's chance a pass on it takes from the belief that the others still fail. */
const TOLD_BY_A_PASS = 0.75;

/** A region in which a failure that was read has since changed, crashed or left the corpus. */
export interface OutdatedRegion {
  symptoms: readonly string[];
  /** The mean of those failures. */
  loss: number;
  /** Those that changed and await review. */
  changed: Verdict[];
  /** The ids of those that now crash. */
  crashing: string[];
  /** The likely members that have not changed, and so may still fail. */
  leftBehind: RegionEstimate['likely'];
  /** How many failures are expected, besides those with a verdict or a match, by what has become of them. */
  expected: { unchanged: number; changed: number; crashing: number };
  /** The top of its interval over its estimate, as it was. */
  spread: number;
  /** Its failures were read again without its symptoms, and none is left. */
  isMended: boolean;
}

/** A region as it was estimated before its failures changed. */
interface Expectation {
  /** By id, for those that had no verdict. */
  chances: Map<string, number>;
  /** The failures expected besides, of no execution in particular. */
  unnamed: number;
  /** The least that it was likely to have in all. */
  fewest: number;
  spread: number;
}

const NO_EXPECTATION: Expectation = { chances: new Map(), unnamed: 0, fewest: 0, spread: 1 };

const outdatedFailures = ({ former, departed }: ReviewState): Verdict[] =>
  [...[...former.values()].flat(), ...departed.values()].filter(({ failed }) => failed);

/** The corpus before the last capture that outdated a failure, with each outdated failure as it was read. */
function reviewedBefore(reviewed: ReviewedCorpus, failures: readonly Verdict[], entries: LogEntry[]): ReviewedCorpus {
  const { corpus, history, settings, log } = reviewed;
  const wanted = new Set(failures.map(({ entry }) => `${entry.id} ${contentKey(entry)}`));
  const ids = new Set(failures.map(({ entry }) => entry.id));
  const found = history.map((capture) =>
    capture.filter((one) => ids.has(one.id) && wanted.has(`${one.id} ${contentKey(seenOf(one))}`)),
  );
  const last = found.findLastIndex(({ length }) => length > 0);
  const versions = versionsBefore(corpus, last < 0 ? [] : history.slice(last));
  for (const earlier of found.flat()) versions.set(earlier.id, earlier);
  const before = corpusWith(versions, reviewed);
  const lost = new Set(failures.flatMap(({ entry }) => (findSeen(before, entry) === undefined ? entry.entry : [])));
  // Where the history lacks a failure's output, today's stands in, since its input and coverage still tell.
  const restored = entries.map((entry) => {
    const index = entry.kind === 'verdict' && lost.has(entry.entry) ? before.indexOf.get(entry.id) : undefined;
    return index === undefined ? entry : { ...entry, ...seenOf(before.executions[index]) };
  });
  return new ReviewedCorpus(before, settings, new MemoryLog(log.reviewer, restored));
}

function expectationsOf(earlier: ReviewedCorpus): Map<string, Expectation> {
  const { corpus, state } = earlier;
  const model = earlier.model({ ...earlier.lastStrategy(), name: defaultStrategyName(corpus) });
  const found = groupBy(state.findings(), ({ symptoms }) => regionKey(symptoms));
  return new Map(
    model.regions().map(({ symptoms, failures, risk, likely }) => {
      const own = found.get(regionKey(symptoms)) ?? [];
      const matched = own.flatMap(({ index }) => (state.matches.has(index) ? { index, chance: 1 } : []));
      const chances = new Map<string, number>();
      for (const { index, chance } of [...likely, ...matched]) {
        const { id, copies } = corpus.executions[index];
        for (const each of [id, ...copies]) chances.set(each, chance);
      }
      const read = own.filter(({ index }) => state.verdicts.has(index));
      const named = sum([
        ...read.map(({ index }) => corpus.weights[index]),
        ...likely.map(({ index, chance }) => corpus.weights[index] * chance),
      ]);
      const [low, spread] = [risk.low, risk.high].map((end) => end / risk.estimate || 1);
      return [regionKey(symptoms), { chances, unnamed: Math.max(0, failures - named), fewest: failures * low, spread }];
    }),
  );
}

const keptFor = memoize(
  (_: ReviewState): { last?: { entries: number; expectations: Map<string, Expectation> } } => ({}),
);

/** From the verdicts that were given before the capture, so they stay the same while its changes are read. */
function expectationsFor(reviewed: ReviewedCorpus, failures: readonly Verdict[]): Map<string, Expectation> {
  const { newestAt } = cohortsOf(reviewed);
  const newest = failures.reduce((most, { entry }) => Math.max(most, newestAt(entry)), 0);
  const entries = reviewed.state.standing.filter((entry) => entry.kind !== 'verdict' || newestAt(entry) <= newest);
  const kept = keptFor(reviewed.state);
  if (kept.last?.entries !== entries.length)
    kept.last = { entries: entries.length, expectations: expectationsOf(reviewedBefore(reviewed, failures, entries)) };
  return kept.last.expectations;
}

function whatIsLeft(reviewed: ReviewedCorpus, failures: readonly Verdict[], was: Expectation): OutdatedRegion {
  const { corpus, state } = reviewed;
  const { numbers, newestAt } = cohortsOf(reviewed);
  const [sample] = failures;
  const newest = failures.reduce((most, { entry }) => Math.max(most, newestAt(entry)), 0);
  const weightOf = (some: readonly { index: number }[]): number => sum(some.map(({ index }) => corpus.weights[index]));
  const isCrashing = (id: string): boolean => crashedIds(corpus).has(id) && !isAcceptedCrash(reviewed, id);

  const present = failures.filter(({ index }) => state.former.has(index));
  const lastWordOn = ({ index }: Verdict): Verdict => state.findingOn(index) ?? state.former.get(index)!.at(-1)!;
  const changed = present.filter((failure) => lastWordOn(failure) === failure);
  const crashing = failures.map(({ entry }) => entry.id).filter(isCrashing);
  // A failure that has gained a symptom is in another region now, and no nearer to fixed.
  const persists = present.some((failure) => showsAll(lastWordOn(failure), sample));
  const isHere = (verdict: Verdict): boolean => regionKey(verdict.symptoms) === regionKey(sample.symptoms);
  const stillHere = present.filter((failure) => isHere(lastWordOn(failure))).length;

  const unchanged = new Map<number, number>();
  const likely = { unchanged: 0, changed: 0, crashing: 0, reread: 0, rereadHere: 0 };
  for (const [id, chance] of was.chances) {
    const index = corpus.indexOf.get(id);
    const finding = index === undefined ? undefined : state.findingOn(index);
    if (index === undefined) likely.crashing += isCrashing(id) ? chance : 0;
    else if (numbers[index] <= newest) {
      unchanged.set(index, chance);
      if (!finding) likely.unchanged += chance;
    } else if (!finding) likely.changed += state.former.has(index) ? 0 : chance;
    else {
      likely.reread += chance;
      likely.rereadHere += isHere(finding) ? chance : 0;
    }
  }
  // The changed members that nobody has read are like the changed ones that somebody has.
  const survival = (stillHere + crashing.length + likely.rereadHere) / (failures.length + likely.reread);

  // Failures that no feature marks are taken to be among the changed executions, as far as those can hold them.
  const stayed = numbers.reduce((total, number, index) => total + (number <= newest ? corpus.weights[index] : 0), 0);
  const moved = corpus.totalWeight - stayed + Math.max(crashedIds(corpus).size, failures.length - present.length);
  const standing = weightOf(state.findings().filter(isHere));
  const unnamed = Math.min(was.unnamed, Math.max(0, was.fewest - moved - standing - likely.unchanged));

  const sampled = state.observations.filter(({ index, entry }) => numbers[index] <= newest && newestAt(entry) > newest);
  const chances = sampled.map(({ index }) => Math.min(1, (unchanged.get(index) ?? 0) + unnamed / stayed));
  const borneOut = sampled.filter((verdict) => showsAll(verdict, sample)).length;
  const trust =
    borneOut > 0
      ? Math.min(1, sampled.filter(isHere).length / sum(chances) || 0)
      : chances.reduce((left, chance) => left * (1 - TOLD_BY_A_PASS * chance), 1);
  const leftBehind = [...unchanged].flatMap(([index, chance]) =>
    state.findingOn(index) ? [] : { index, chance: trust * chance },
  );
  const remaining = trust * (likely.unchanged + unnamed);
  const isAnyLeft = remaining >= 1 || leftBehind.some(({ chance }) => chance >= 0.5);
  return {
    symptoms: sample.symptoms,
    loss: mean(failures.map(({ loss }) => loss)),
    changed,
    crashing,
    leftBehind: isAnyLeft ? leftBehind : [],
    expected: {
      unchanged: isAnyLeft || survival > 0 ? remaining : 0,
      changed: weightOf(changed) + survival * (likely.changed + was.unnamed - unnamed),
      crashing: crashing.length + likely.crashing,
    },
    spread: was.spread,
    isMended: present.length > 0 && !persists && !isAnyLeft && crashing.length + likely.crashing < 0.5,
  };
}

export function outdatedRegions(reviewed: ReviewedCorpus): OutdatedRegion[] {
  const failures = outdatedFailures(reviewed.state);
  if (failures.length === 0) return [];
  const expectations = expectationsFor(reviewed, failures);
  return Array.from(
    groupBy(failures, ({ symptoms }) => regionKey(symptoms)),
    ([key, own]) => whatIsLeft(reviewed, own, expectations.get(key) ?? NO_EXPECTATION),
  );
}
