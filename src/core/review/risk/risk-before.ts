import { getOrAdd, memoize } from '../../base/collections';
import type { Interval } from '../../base/statistics';
import type { Corpus, Execution } from '../../corpus/corpus';
import { corpusWith, versionsBefore } from '../changes/history';
import { MemoryLog, type EntryOf, type LogEntry } from '../log/entries';
import { ReviewedCorpus } from '../log/reviewed-corpus';
import { findSeen, fingerprintOf, seenOf, Versions } from '../log/seen';
import { assess } from './assessment';

type SignatureEntry = EntryOf<'signature'>;

/** Those of the executions that the signature of this description matches. Undefined if it cannot be tried. */
export type Matcher = (description: string, executions: Execution[]) => Promise<Execution[] | undefined>;

/** By description. The editor asks again after each verdict. */
const oldMatches = memoize<Corpus, Map<string, ReturnType<Matcher>>>(() => new Map());

const lastChange = memoize((reviewed: ReviewedCorpus) => {
  const { corpus, history } = reviewed;
  const last = history.findLastIndex((capture) => versionsBefore(corpus, [capture]).size > 0);
  if (last < 0) return undefined;
  const versions = versionsBefore(corpus, history.slice(last));
  const oldOutputs = [...versions.values()].filter(({ was }) => was === 'normal');
  return { before: corpusWith(versions, reviewed), oldOutputs, history: history.slice(0, last) };
});

/** The risk with the executions that the last capture replaced, and the verdicts on them. */
export async function riskBefore(reviewed: ReviewedCorpus, match: Matcher): Promise<Interval | undefined> {
  const { corpus, settings, log, lacking } = reviewed;
  const change = lastChange(reviewed);
  if (!change || change.before.size === 0) return undefined;
  const { before, oldOutputs, history } = change;
  const entries: LogEntry[] = [];
  const today = new Versions(log.entries).describe(corpus).corpus;

  /** A signature of today's outputs counts on both sides. If it cannot be tried on the old, they keep their matches. */
  async function backdated(entry: SignatureEntry): Promise<SignatureEntry> {
    const { description, symptom, matches } = entry;
    const found = await getOrAdd(oldMatches(before), description, () => match(description, oldOutputs));
    const earlier = entries.filter((one) => one.kind === 'signature').findLast((one) => one.symptom === symptom);
    const onOld = found?.map(seenOf) ?? earlier?.matches.filter((seen) => findSeen(corpus, seen) === undefined);
    return { ...entry, matches: [...matches, ...(onOld ?? [])] };
  }

  for (const entry of [...log.entries]) {
    if (entry.kind === 'signature' && entry.tried === fingerprintOf(corpus)) entries.push(await backdated(entry));
    // What has been read since says nothing of how the risk stood.
    else if (entry.corpus !== today || entry.kind !== 'verdict') entries.push(entry);
  }
  const earlier = new ReviewedCorpus(before, settings, new MemoryLog(log.reviewer, entries), { history, lacking });
  return assess(earlier, reviewed.lastStrategy()).risk;
}
