import { getOrAdd, hashText, memoize } from '../../base/collections';
import { assembleCorpus, type Corpus, type EarlierExecution, type Execution, type History } from '../../corpus/corpus';
import { modelledCost } from '../../corpus/cost';
import { keepAnalysesBeside } from '../../corpus/kept';
import { alikeWhenMasked } from '../../corpus/masks';
import { setAt, SparseSetsBuilder } from '../../corpus/sparse-sets';
import type { Settings } from '../../settings/settings';
import { contentKey, findSeen, seenOf } from '../log/seen';

/** Lets a verdict stand where an output has changed only in masked noise. */
export function withMaskedNoise(corpus: Corpus, history: History, settings: Settings): Corpus {
  if (settings.masks.length === 0) return corpus;
  const pairs = history
    .flat()
    .map(({ id, output }) => ({ id, before: output, after: corpus.executions[corpus.indexOf.get(id) ?? -1]?.output }));
  const isAlike = alikeWhenMasked(settings, pairs);
  const alikeOutputs = new Map<string, Set<string>>();
  for (const { id, before } of pairs.filter((_, at) => isAlike[at]))
    getOrAdd(alikeOutputs, id, () => new Set()).add(before!.hash);
  return { ...corpus, alikeOutputs };
}

export const crashedIds = memoize(
  ({ crashGroups }: Corpus) => new Set(crashGroups.flatMap(({ crashes }) => crashes.map(({ id }) => id))),
);

/** Whether today's corpus has something else under this id, in more than noise. */
function differs(corpus: Corpus, earlier: EarlierExecution): boolean {
  const index = corpus.indexOf.get(earlier.id);
  if (earlier.was !== 'normal') return index !== undefined;
  return index === undefined || findSeen(corpus, seenOf(earlier)) !== index;
}

/** By index, what an execution was before one capture, where that differs from today. A new name alone is no change. */
export function replacedBy(corpus: Corpus, capture: readonly EarlierExecution[]): Map<number, EarlierExecution> {
  const dropped = capture.filter(({ id, was }) => was === 'normal' && !corpus.indexOf.has(id));
  const renamed = new Set(dropped.map((earlier) => findSeen(corpus, seenOf(earlier))));
  const replaced = new Map<number, EarlierExecution>();
  for (const earlier of capture) {
    const index = corpus.indexOf.get(earlier.id);
    if (index === undefined || (earlier.was === 'absent' && renamed.has(index))) continue;
    if (differs(corpus, earlier)) replaced.set(index, earlier);
  }
  return replaced;
}

/** By index, what each execution was before the last capture that changed it. */
export const lastReplaced = (corpus: Corpus, history: History): Map<number, EarlierExecution> =>
  new Map(history.flatMap((capture) => [...replacedBy(corpus, capture)]));

/** By id, what the executions were before these captures, where that differs from today. */
export function versionsBefore(corpus: Corpus, captures: History): Map<string, EarlierExecution> {
  const oldest = new Map(captures.toReversed().flatMap((capture) => capture.map((one) => [one.id, one] as const)));
  return new Map([...oldest].filter(([, earlier]) => differs(corpus, earlier)));
}

function restored(corpus: Corpus, versions: ReadonlyMap<string, EarlierExecution>, settings: Settings): Corpus {
  const { executions, indexOf } = corpus;
  const distinct = new Map<string, { execution: Execution; ids: string[]; cost: number; today?: number }>();
  function place(id: string, execution: Execution, cost: number): void {
    const key = execution.input ? contentKey(seenOf(execution)) : id;
    getOrAdd(distinct, key, () => ({ execution, ids: [], cost, today: indexOf.get(id) })).ids.push(id);
  }
  const placeEarlier = (earlier: EarlierExecution): void => {
    const cost = earlier.cost ?? (earlier.prediction ? 1 : modelledCost(earlier.output, settings.cost));
    if (earlier.was === 'normal') place(earlier.id, earlier, cost);
  };
  executions.forEach((execution, index) => {
    for (const id of [execution.id, ...execution.copies]) {
      if (versions.has(id)) placeEarlier(versions.get(id)!);
      else place(id, execution, corpus.costs[index]);
    }
  });
  for (const earlier of versions.values()) if (!indexOf.has(earlier.id)) placeEarlier(earlier);

  // The history keeps no profile, and an old one's line numbers would not fit the others.
  // Lacking one would mark an execution, so either all have today's or none has any.
  const profiles = new SparseSetsBuilder();
  const allHaveOne = [...distinct.values()].every(({ today }) => today !== undefined);
  for (const { today } of distinct.values()) {
    if (allHaveOne) profiles.addAll(setAt(corpus.profiles, today!));
    profiles.endSet();
  }
  return assembleCorpus({
    ...corpus,
    executions: Array.from(distinct.values(), ({ execution, ids: [id, ...copies] }) => ({ ...execution, id, copies })),
    costs: Float64Array.from(distinct.values(), ({ cost }) => cost),
    profiles: profiles.build(corpus.profiles.universe),
    crashGroups: [],
  });
}

const earlierCorpora = memoize((_: Corpus) => new Map<string, Corpus>());

/** The corpus with these versions in place of today's. It is made once, since a strategy's analysis of it is slow. */
export function corpusWith(
  versions: ReadonlyMap<string, EarlierExecution>,
  { corpus, history, settings }: { corpus: Corpus; history: History; settings: Settings },
): Corpus {
  if (versions.size === 0) return corpus;
  const hashes = Array.from(versions.values(), ({ input, output, copies, ...rest }) =>
    hashText(JSON.stringify([rest, input?.hash, input?.language, output?.hash, output?.language])),
  );
  const name = `before ${hashes.sort().join()}`;
  return getOrAdd(earlierCorpora(corpus), name, () => {
    const before = withMaskedNoise(restored(corpus, versions, settings), history, settings);
    keepAnalysesBeside(corpus, before, name);
    return before;
  });
}
