import { getOrAdd, memoize } from '../collections';
import { assembleCorpus, type Corpus, type Execution } from '../corpus/corpus';
import { keepAnalysesBeside } from '../corpus/kept';
import type { LogEntry, Seen } from '../review/entries';
import { MemoryLog } from '../review/memory-log';
import { ReviewedCorpus } from '../review/reviewed-corpus';
import { withEditsApplied } from '../review/rewrite';
import { contentKey, findSeen, fingerprintOf, seenOf } from '../review/seen';
import type { Interval } from '../risk/interval';
import type { Settings } from '../settings/settings';
import { hashText } from '../hash';
import { backdated, type Matcher } from './backdate';
import { maskerOf } from './masks';

export interface EarlierExecution extends Execution {
  crashed: boolean;
}

/** For each capture after the first, oldest first, the executions that it replaced with something else. */
export type History = readonly (readonly EarlierExecution[])[];

/** Lets a verdict stand where an output has changed only in masked noise. */
export function withMaskedNoise(corpus: Corpus, history: History, settings: Settings): Corpus {
  if (settings.masks.length === 0) return corpus;
  const mask = maskerOf(settings);
  const alikeOutputs = new Map<string, Set<string>>();
  for (const { id, output } of history.flat()) {
    const [before, now] = [output?.text(), corpus.executions[corpus.indexOf.get(id) ?? -1]?.output?.text()];
    if (before !== undefined && now !== undefined && mask(before) === mask(now)) {
      getOrAdd(alikeOutputs, id, () => new Set()).add(output!.hash);
    }
  }
  return { ...corpus, alikeOutputs };
}

/** By index, what an execution was before one capture, where that differs from today in more than noise. */
export function replacedBy(corpus: Corpus, capture: readonly EarlierExecution[]): Map<number, EarlierExecution> {
  const replaced = new Map<number, EarlierExecution>();
  for (const earlier of capture) {
    const index = corpus.indexOf.get(earlier.id);
    if (index !== undefined && (earlier.crashed || findSeen(corpus, seenOf(earlier)) !== index))
      replaced.set(index, earlier);
  }
  return replaced;
}

/** The corpus before the last capture that changed it. It is made once, since a strategy's analysis of it is slow. */
const earlierCorpusOf = memoize(({ corpus, settings }: ReviewedCorpus) =>
  memoize((history: History) => {
    const replaced = history.map((capture) => replacedBy(corpus, capture)).findLast(({ size }) => size > 0);
    if (!replaced) return undefined;
    const executions = corpus.executions.map((execution, index) => {
      const earlier = replaced.get(index);
      return earlier && !earlier.crashed ? { ...earlier, id: execution.id, copies: execution.copies } : execution;
    });
    const before = withMaskedNoise(assembleCorpus({ ...corpus, executions }), history, settings);
    const hashes = [...replaced.values()].map((one) =>
      hashText(
        JSON.stringify([
          seenOf(one),
          one.crashed,
          one.prediction,
          one.embedding,
          one.input?.language,
          one.output?.language,
        ]),
      ),
    );
    keepAnalysesBeside(corpus, before, `before ${hashes.join()}`);
    const changed = [...replaced].flatMap(([index, { crashed }]) => (crashed ? [] : [index]));
    return { replaced, before, changed };
  }),
);

/** The risk with the outputs that the last capture replaced, and the verdicts on them. */
export async function riskBefore(
  reviewed: ReviewedCorpus,
  history: History,
  match: Matcher,
): Promise<Interval | undefined> {
  const { corpus, settings, log } = reviewed;
  const earlierCorpus = earlierCorpusOf(reviewed)(history);
  if (!earlierCorpus) return undefined;
  const { replaced, before } = earlierCorpus;
  const isOnOldContent = (entry: Seen): boolean => {
    const earlier = replaced.get(corpus.indexOf.get(entry.id) ?? -1);
    return !earlier || contentKey(entry) === contentKey(seenOf(earlier)) || findSeen(corpus, entry) === undefined;
  };
  const entries: LogEntry[] = [];
  for (const entry of [...reviewed.state.standing]) {
    if (entry.kind === 'signature' && entry.tried === fingerprintOf(corpus)) {
      const former = withEditsApplied(entries, settings)
        .filter((one) => one.kind === 'signature')
        .findLast(({ symptom }) => symptom === entry.symptom);
      entries.push(await backdated(entry, former, earlierCorpus, match));
    } else if (entry.kind !== 'verdict' || isOnOldContent(entry)) entries.push(entry);
  }
  return new ReviewedCorpus(before, settings, new MemoryLog(log.reviewer, entries))
    .model(reviewed.lastStrategy())
    .risk();
}
