import { getOrAdd, groupBy, memoize, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import { mean } from '../../base/statistics';
import type { RegionEstimate } from '../../strategies/common/strategy';
import type { LogEntry } from '../log/entries';
import type { ReviewedCorpus } from '../log/reviewed-corpus';
import { sizeOfVersion } from '../log/seen';
import { showsAll, type Verdict } from '../log/verdict';
import { isAcceptedCrash } from './acceptance';
import { cohortsOf } from './cohorts';
import { expectationsFor, isOnLaterVersion, latestEntry, type Expectation } from './expectations';
import { crashedIds } from './history';
import { traitsOfChange } from './kind-of-change';

// Today's outputs hold no trace of a failure that has changed. So what is left of its region is told by the corpus as
// it was: the members that were expected then, and what has become of each.

/** How much of a member's chance a pass on it takes from the belief that the others still fail. */
const TOLD_BY_A_PASS = 0.75;
/** By how many times the failures that no feature marks may have been overestimated. */
const OVERESTIMATE = 4;
/** A diff is slow, so only this many of a region's likeliest members have their change looked at. */
const MOST_DIFFS = 300;

/** A region in which a failure that was read has since changed, crashed or left the corpus. */
export interface OutdatedRegion {
  symptoms: readonly string[];
  /** The mean of those failures. */
  loss: number;
  /** Those that changed and await review. */
  changed: Verdict[];
  /** The ids of those that now crash. */
  crashing: string[];
  /** The likely members that have not changed as the failures did, and so may still fail. */
  leftBehind: RegionEstimate['likely'];
  /** How many failures are expected, besides those with a verdict or a match, by what has become of them. */
  expected: { unchanged: number; changed: number; crashing: number };
  /** Expected failures that are too few or too unsure to keep the region open. They still count in the total. */
  residue: number;
  /** How many more there may be, where the failures were taken out of the corpus and nothing tells what was like them. */
  doubted: number;
  /** The top of its interval over its estimate, as it was. */
  spread: number;
  /** Its failures were read again without its symptoms, and none is left. */
  isMended: boolean;
}

const knownEdits = memoize((_: Expectation) => new Map<string, string[] | undefined>());

/** The ids of the members whose change lacks something that the change of every failure has. It may be no mend. */
function changedOtherwise({ corpus }: ReviewedCorpus, failures: readonly Verdict[], was: Expectation): Set<string> {
  const editsOf = (id: string): string[] | undefined =>
    getOrAdd(knownEdits(was), id, () => {
      const [before, after] = [was.corpus, corpus].map((one) => one.executions[one.indexOf.get(id)!]?.output?.text());
      if (before === undefined || after === undefined || before === after) return undefined;
      return [...traitsOfChange(before, after)].filter((trait) => /^[+-]/.test(trait));
    });
  const [first = [], ...others] = failures.slice(0, MOST_DIFFS).flatMap(({ entry }) => {
    const edits = editsOf(entry.id);
    return edits ? [edits] : [];
  });
  const common = first.filter((edit) => others.every((edits) => edits.includes(edit)));
  if (common.length === 0) return new Set();
  const likeliest = [...was.chances].sort((a, b) => b[1] - a[1]).slice(0, MOST_DIFFS);
  return new Set(likeliest.flatMap(([id]) => (common.some((edit) => editsOf(id)?.includes(edit) === false) ? id : [])));
}

/** Of the executions that were there for an entry: how many still are, and how many have changed or gone. */
function turnoverSince(reviewed: ReviewedCorpus, entry: LogEntry) {
  const { corpus, state } = reviewed;
  const { wasThere } = cohortsOf(reviewed);
  let [stayed, distinct] = [0, 0];
  corpus.weights.forEach((weight, index) => wasThere(index, entry) && ((stayed += weight), distinct++));
  const gone = Math.max(crashedIds(corpus).size, state.departed.size);
  const moved = entry.corpus ? sizeOfVersion(entry.corpus) - distinct : corpus.totalWeight - stayed + gone;
  return { stayed, moved, movedUnread: Math.max(0, moved - state.former.size - state.departed.size) };
}

const afterPasses = (chances: readonly number[]): number =>
  chances.reduce((left, chance) => left * (1 - TOLD_BY_A_PASS * chance), 1);

/** Failures that were taken out by themselves leave verdicts that are no fair sample. Pursuit swells their rate. */
function doubtedWithout(reviewed: ReviewedCorpus, failures: readonly Verdict[]): number {
  const { corpus, state } = reviewed;
  const latest = latestEntry(failures);
  const isFoundAgain = state.findings().some((one) => showsAll(one, failures[0]));
  if (isFoundAgain || turnoverSince(reviewed, latest).movedUnread >= failures.length) return 0;
  const since = state.verdictList.filter(({ entry }) => isOnLaterVersion(entry, latest));
  const rate = failures.length / (failures.length + state.verdictList.length - since.length);
  return rate * (corpus.size - state.verdicts.size) * afterPasses(since.map(() => rate));
}

function whatIsLeft(reviewed: ReviewedCorpus, failures: readonly Verdict[], was: Expectation): OutdatedRegion {
  const { corpus, state } = reviewed;
  const { wasThere } = cohortsOf(reviewed);
  const [sample] = failures;
  const latest = latestEntry(failures);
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

  const unmended = changedOtherwise(reviewed, present, was);
  const unchanged = new Map<number, number>();
  const likely = { unchanged: 0, changed: 0, crashing: 0, reread: 0, rereadHere: 0 };
  for (const [id, chance] of was.chances) {
    const index = corpus.indexOf.get(id);
    const finding = index === undefined ? undefined : state.findingOn(index);
    if (index === undefined) likely.crashing += isCrashing(id) ? chance : 0;
    else if (wasThere(index, latest) || unmended.has(id)) {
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
  const { stayed, moved, movedUnread } = turnoverSince(reviewed, latest);
  const standing = weightOf(state.findings().filter(isHere));
  const surelyLeft = Math.min(was.unnamed, Math.max(0, was.fewest - moved - standing - likely.unchanged));
  const unnamed = Math.max(surelyLeft, was.unnamed - OVERESTIMATE * movedUnread);

  const sampled = state.verdictList.filter(
    ({ index, entry }) => (unchanged.has(index) || wasThere(index, latest)) && isOnLaterVersion(entry, latest),
  );
  const chances = sampled.map(({ index }) => Math.min(1, (unchanged.get(index) ?? 0) + (unnamed / stayed || 0)));
  const isBorneOut = sampled.some((verdict) => showsAll(verdict, sample));
  const trust = isBorneOut ? Math.min(1, sampled.filter(isHere).length / sum(chances) || 0) : afterPasses(chances);
  const leftBehind = [...unchanged].flatMap(([index, chance]) =>
    state.findingOn(index) ? [] : { index, chance: trust * chance },
  );
  const isAnyLeft = trust * (likely.unchanged + surelyLeft) >= 1 || leftBehind.some(({ chance }) => chance >= 0.5);
  const remaining = trust * (likely.unchanged + unnamed);
  const isGone = ({ entry }: Verdict): boolean =>
    !was.corpus.indexOf.has(entry.id) && !crashedIds(corpus).has(entry.id);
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
    residue: isAnyLeft || survival > 0 ? 0 : remaining,
    doubted: present.length === 0 && failures.every(isGone) ? doubtedWithout(reviewed, failures) : 0,
    spread: was.spread,
    isMended: present.length > 0 && !persists && !isAnyLeft && crashing.length + likely.crashing < 0.5,
  };
}

export function outdatedRegions(reviewed: ReviewedCorpus): OutdatedRegion[] {
  const { corpus, state } = reviewed;
  const failures = [...[...state.former.values()].flat(), ...state.departed.values()].filter(({ failed }) => failed);
  if (failures.length === 0) return [];
  const expectations = expectationsFor(reviewed, failures);
  const nothing = { corpus, chances: new Map(), unnamed: 0, fewest: 0, spread: 1 };
  return Array.from(
    groupBy(failures, ({ symptoms }) => regionKey(symptoms)),
    ([key, own]) => whatIsLeft(reviewed, own, expectations.get(key) ?? nothing),
  );
}
