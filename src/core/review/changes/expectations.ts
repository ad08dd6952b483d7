import { groupBy, maxBy, sum } from '../../base/collections';
import { regionKey } from '../../base/format';
import type { Corpus, Execution } from '../../corpus/corpus';
import { defaultStrategyName } from '../../strategies';
import { MemoryLog, type LogEntry } from '../log/entries';
import { ReviewedCorpus } from '../log/reviewed-corpus';
import { contentKey, findSeen, seenOf } from '../log/seen';
import type { Verdict } from '../log/verdict';
import { corpusWith, versionsBefore } from './history';

/** A region as it was estimated before its failures changed. */
export interface Expectation {
  /** The corpus as it was. */
  corpus: Corpus;
  /** By id, for those that had no verdict. */
  chances: Map<string, number>;
  /** The failures expected besides, of no execution in particular. */
  unnamed: number;
  /** The least that it was likely to have in all. */
  fewest: number;
  /** The top of its interval over its estimate. */
  spread: number;
}

export const latestEntry = (verdicts: readonly Verdict[]): LogEntry =>
  maxBy(verdicts, ({ entry }) => Date.parse(entry.at))!.entry;

/** Whether an entry was logged after the corpus had moved on from the version that another was given on. */
export const isOnLaterVersion = (entry: LogEntry, than: LogEntry): boolean =>
  entry.corpus !== than.corpus && entry.at >= than.at;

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
  // With no history, the log still knows what a classifier had predicted.
  for (const { index, entry } of failures) {
    const today = corpus.executions[index] as Execution | undefined;
    if (today && entry.predicted !== undefined && !versions.has(entry.id))
      versions.set(entry.id, {
        ...today,
        id: entry.id,
        copies: [],
        prediction: { label: entry.predicted },
        was: 'normal',
      });
  }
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
      const unnamed = Math.max(0, failures - named);
      return [regionKey(symptoms), { corpus, chances, unnamed, fewest: failures * low, spread }];
    }),
  );
}

/** By region key. They follow from the verdicts before the capture, so they stay the same while its changes are read. */
export function expectationsFor(reviewed: ReviewedCorpus, failures: readonly Verdict[]): Map<string, Expectation> {
  const latest = latestEntry(failures);
  const entries = reviewed.state.standing.filter((one) => one.kind !== 'verdict' || !isOnLaterVersion(one, latest));
  const make = (): Map<string, Expectation> => expectationsOf(reviewedBefore(reviewed, failures, entries));
  return reviewed.state.kept(expectationsFor, make, entries.length);
}
