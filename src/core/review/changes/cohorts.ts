import { getOrAdd, groupBy, sum } from '../../base/collections';
import { exactShare, mapInterval, type Interval } from '../../base/statistics';
import { SAMPLE_MOVE } from '../../strategies/common/strategy';
import type { LogEntry } from '../log/entries';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { Versions } from '../log/seen';
import type { ReviewState } from '../log/state';
import type { Verdict } from '../log/verdict';
import { lastReplaced } from './history';

/** A random draw from a cohort beyond its share of the reviews. It speaks for that cohort alone. */
export const SPOT_CHECK_MOVE = 'spot-check';
/** However small a cohort's share of the corpus is, it needs this many reviews of its own. */
export const LEAST_SAMPLE = 5;

export const isDrawnFromCohort = ({ move }: { move: string }): boolean =>
  move === SAMPLE_MOVE || move === SPOT_CHECK_MOVE;

/** A cohort is the executions that were there, as they are now, in the same versions of the corpus. */
export interface Cohorts {
  /** Whether an execution was there, as it is now, when an entry was logged. */
  wasThere(index: number, entry: LogEntry): boolean;
  /** Those that were not there for every verdict. */
  latecomers: number[][];
}

/** What changed under verdicts that name no version, going by the history. Where that has a gap, anything may have. */
function changedWithoutCensus({ corpus, history, state }: ReviewedCorpus): (index: number) => boolean {
  const replaced = lastReplaced(corpus, history);
  const hasGap = state.awaiting().some(({ index, entry }) => !entry.corpus && !replaced.has(index));
  return (index) => replaced.has(index) || (hasGap && !state.verdicts.has(index));
}

function findCohorts(reviewed: ReviewedCorpus): Cohorts {
  const versions = new Versions(reviewed.log.entries);
  const presence = versions.presenceOf(reviewed.corpus);
  const unnamed = 1n << BigInt(versions.bits.size);
  const bitOf = ({ corpus }: LogEntry): bigint => versions.bits.get(corpus!) ?? unnamed;
  const entries = reviewed.state.standing.filter((entry) => entry.kind === 'verdict' && entry.verdict !== 'skip');
  const judged = entries.reduce((all, entry) => all | bitOf(entry), 0n);
  if (judged & unnamed) {
    const hasChanged = changedWithoutCensus(reviewed);
    // What even the first census lacks came later still.
    const first = versions.bits.size > 0 ? 1n : 0n;
    presence.forEach((own, index) => (own & first) === first && !hasChanged(index) && (presence[index] |= unnamed));
  }
  const latecomers = new Map<bigint, number[]>();
  presence.forEach(
    (own, index) => (own & judged) !== judged && getOrAdd(latecomers, own & judged, () => []).push(index),
  );
  return { wasThere: (index, entry) => (presence[index] & bitOf(entry)) !== 0n, latecomers: [...latecomers.values()] };
}

const known = new WeakMap<ReviewState, Cohorts>();

export const cohortsOf = (reviewed: ReviewedCorpus): Cohorts =>
  getOrAdd(known, reviewed.state, () => findCohorts(reviewed));

/** A cohort that was not there for every verdict, and has unread members. */
export interface LateCohort {
  members: readonly number[];
  /** How many executions of it have no verdict, copies included. */
  unread: number;
  /** The verdicts on those that were drawn from it at random. */
  draws: Verdict[];
  /** Its other verdicts, apart from second looks. */
  others: Verdict[];
  /** Whether one more draw would still be within its share of the strategy's choices. */
  isBehind: boolean;
  /** The part of its share that it lacks, from 0 to 1. */
  missing: number;
  /** The top of the 90% interval for the share of its unread executions that fail. */
  worstRate: number;
}

export function lateCohorts(reviewed: ReviewedCorpus, verdicts = reviewed.state.verdictList): LateCohort[] {
  const { corpus, state } = reviewed;
  const { latecomers, wasThere } = cohortsOf(reviewed);
  if (latecomers.length === 0) return [];
  const isChoice = ({ selection }: Verdict): boolean => selection.strategy !== undefined;
  // A change may spare just the executions that had been read, so reading those again is no sample of the rest.
  const isFresh = ({ index, entry }: Verdict): boolean =>
    !state.former.get(index)?.some((one) => one.entry.at <= entry.at);
  const choices = verdicts.filter(isChoice);
  const byVersion = [...groupBy(choices.filter(isFresh), ({ entry }) => entry.corpus).values()];
  const verdictOn = new Map(verdicts.map((verdict) => [verdict.index, verdict]));

  return latecomers.flatMap((members): LateCohort[] => {
    const own = members.flatMap((index) => verdictOn.get(index) ?? []);
    const weight = sum(members.map((index) => corpus.weights[index]));
    const unread = weight - sum(own.map(({ index }) => corpus.weights[index]));
    const fresh = own.filter(isFresh);
    const draws = fresh.filter(({ selection }) => isDrawnFromCohort(selection));
    const spotChecks = draws.filter(({ selection }) => selection.move === SPOT_CHECK_MOVE);
    const sampled = fresh.filter(isChoice).length + draws.length - spotChecks.length;
    const share = Math.round((choices.length * weight) / corpus.totalWeight);
    const whileThere = sum(byVersion.map((some) => (wasThere(members[0], some[0].entry) ? some.length : 0)));
    // The strategy does not count a spot check, so one that passed bears it out, and one that failed does not.
    const had = spotChecks.some((one) => one.failed)
      ? share && sampled / share
      : (sampled + spotChecks.length) / Math.max(LEAST_SAMPLE, share);
    const missing = Math.max(0, 1 - Math.max(had, whileThere / Math.max(LEAST_SAMPLE, choices.length)));
    if (unread === 0) return [];
    const failed = draws.filter((draw) => draw.failed).length;
    const passes = failed > 0 ? draws.length - failed : sampled + spotChecks.length;
    const worstRate = exactShare(failed, failed + passes).high;
    const others = fresh.filter(({ selection }) => !isDrawnFromCohort(selection));
    return [{ members, unread, draws, others, missing, worstRate, isBehind: sampled < share }];
  });
}

/** Those that have had less than their share of the reviews. */
export const unvouchedCohorts = (reviewed: ReviewedCorpus): LateCohort[] =>
  lateCohorts(reviewed).filter(({ missing }) => missing > 0);

/**
 * How many unread members of a cohort its draws put in a region. As the cohort gets its share, the strategy's own
 * estimate takes over, and the draws keep only what they prove.
 */
export function drawnInto({ draws, others, unread, missing }: LateCohort, isIn: (one: Verdict) => boolean): Interval {
  const hits = draws.filter(isIn).length;
  if (hits === 0) return { estimate: 0, low: 0, high: 0 };
  const rate = exactShare(hits, draws.length);
  return mapInterval(rate, (end) => {
    const believed = missing * end + (1 - missing) * rate.low;
    return Math.max(0, Math.min(unread, believed * (unread + others.length) - others.filter(isIn).length));
  });
}
