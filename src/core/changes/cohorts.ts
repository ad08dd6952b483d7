import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import { firstAtLeast, getOrAdd, groupBy, sum } from '../collections';
import { censusesIn, firstCounted } from '../review/census';
import type { LogEntry } from '../review/entries';
import type { ReviewedCorpus } from '../review/reviewed-corpus';
import type { ReviewState } from '../review/state';
import type { Verdict } from '../review/verdict';
import { lastReplaced } from './history';

/** The move of a random draw from a cohort. */
export const SAMPLE_MOVE = 'sample';
/** However small a cohort's share of the corpus is, it needs this many reviews of its own. */
export const LEAST_SAMPLE = 5;

/**
 * Cohort 0 is the executions that are as they were at the first verdict. Each later cohort is those that were changed
 * or added between two sittings, which no verdict before then could have covered.
 */
export interface Cohorts {
  /** By index. */
  numbers: Uint32Array;
  /** The newest cohort that there was when an entry was logged. */
  newestAt(entry: LogEntry): number;
  /** By number, from 1. */
  members: Map<number, number[]>;
}

/** What changed under verdicts that have no census, going by the history. Where that has a gap, anything may have. */
function changedWithoutCensus({ corpus, history, state }: ReviewedCorpus): (index: number) => boolean {
  const replaced = lastReplaced(corpus, history);
  const hasGap = state.awaiting().some(({ index }) => !replaced.has(index));
  return (index) => replaced.has(index) || (hasGap && !state.verdicts.has(index));
}

function findCohorts(reviewed: ReviewedCorpus): Cohorts {
  const { entries } = reviewed.log;
  const first = entries.find((entry) => entry.census || (entry.kind === 'verdict' && entry.verdict !== 'skip'));
  const times = entries.flatMap(({ census, at }) => (census ? Date.parse(at) : []));
  let numbers = firstCounted(reviewed.corpus, censusesIn(entries));
  if (first && !first.census) {
    const hasChanged = changedWithoutCensus(reviewed);
    numbers = numbers.map((number, index) => (number > 0 || hasChanged(index) ? number + 1 : 0));
    times.unshift(-Infinity);
  }
  const members = new Map<number, number[]>();
  numbers.forEach((number, index) => number > 0 && getOrAdd(members, number, () => []).push(index));
  return { numbers, members, newestAt: ({ at }) => firstAtLeast(times, Date.parse(at) + 1) - 1 };
}

const known = new WeakMap<ReviewState, Cohorts>();

export const cohortsOf = (reviewed: ReviewedCorpus): Cohorts =>
  getOrAdd(known, reviewed.state, () => findCohorts(reviewed));

/** A cohort that has had less than its share of the reviews. */
export interface Unvouched {
  number: number;
  members: readonly number[];
  /** How many executions of it have no verdict, copies included. */
  unread: number;
  /** The verdicts on those that were drawn from it at random. */
  draws: Verdict[];
  /** How many more draws it needs. */
  drawsDue: number;
  /** The part of its share that it lacks, from 0 to 1. */
  missing: number;
  /** The top of the 90% interval for the share of its unread executions that fail. */
  worstRate: number;
}

export function unvouchedCohorts(reviewed: ReviewedCorpus, verdicts = reviewed.state.observations): Unvouched[] {
  const { corpus, state } = reviewed;
  const { numbers, members: cohorts } = cohortsOf(reviewed);
  if (cohorts.size === 0) return [];
  const isStrategys = ({ selection }: Verdict): boolean => selection.strategy !== undefined;
  const chosenInAll = verdicts.filter(isStrategys).length;
  const verdictsIn = groupBy(verdicts, ({ index }) => numbers[index]);
  return [...cohorts].flatMap(([number, members]): Unvouched[] => {
    const own = verdictsIn.get(number) ?? [];
    const weight = sum(members.map((index) => corpus.weights[index]));
    const unread = weight - sum(own.map(({ index }) => corpus.weights[index]));
    // A change may spare just the executions that had been read, so reading those again is no sample of the rest.
    const fresh = own.filter(({ index }) => !state.former.has(index));
    const draws = fresh.filter(({ selection }) => selection.move === SAMPLE_MOVE);
    const chosen = fresh.filter(isStrategys).length;
    const failed = draws.filter((draw) => draw.failed).length;
    const share = Math.max(LEAST_SAMPLE, (chosenInAll * weight) / corpus.totalWeight);
    // Passing draws bear out the strategy's estimate. Failing ones do not, until its own choices have caught up.
    const missing = 1 - (chosen + (failed > 0 ? 0 : draws.length)) / share;
    if (unread === 0 || missing <= 0) return [];
    const passes = failed > 0 ? draws.length - failed : draws.length + chosen;
    // Clopper and Pearson's bound.
    const worstRate = passes === 0 ? 1 : betaQuantile(0.95, failed + 1, passes);
    return [{ number, members, unread, draws, missing, worstRate, drawsDue: Math.ceil(share - chosen - draws.length) }];
  });
}
