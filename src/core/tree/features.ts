import { getOrAdd, range } from '../collections';
import type { Corpus, Execution } from '../corpus/corpus';
import { parseProfileKey, type ProfileKind } from '../corpus/profile-key';
import { selectSets, SparseSetsBuilder, type SparseSets } from '../corpus/sparse-sets';

/** What the review's tree compares: a set of features for each execution, and the features' names. */
export interface TreeFeatures {
  sets: SparseSets;
  names: readonly string[];
}

const KEY_KINDS = { functions: 'function', lines: 'line' } satisfies Record<ProfileKind, string>;
const TEXT_SAMPLE = 4096;
const PUNCTUATION = /[^\p{L}\p{N} \n]/gu;

/** How many of `members` hold each feature. */
export function countHolders({ offsets, items, universe }: SparseSets, members: Iterable<number>): Uint32Array {
  const counts = new Uint32Array(universe);
  for (const set of members) for (let at = offsets[set], end = offsets[set + 1]; at < end; at++) counts[items[at]]++;
  return counts;
}

/** The first of these that tells executions apart: profile keys of the `kind`, all keys, what the executions show. */
export function treeFeaturesOf(corpus: Corpus, kind: ProfileKind): TreeFeatures {
  const { profiles, profileKeys: names } = corpus;
  const everyone = range(corpus.size);
  const holders = countHolders(profiles, everyone);
  const varies = (key: number): boolean => holders[key] > 0 && holders[key] < corpus.size;
  const ofKind = Uint8Array.from(names, (name) => Number(parseProfileKey(name).kind === KEY_KINDS[kind]));
  if (ofKind.some((kept, key) => kept && varies(key))) return { sets: selectSets(profiles, everyone, ofKind), names };
  if (names.some((_, key) => varies(key))) return { sets: profiles, names };

  const positions = new Map<string, number>();
  const sets = new SparseSetsBuilder();
  for (const execution of corpus.executions) {
    for (const name of outwardFeatures(execution)) sets.add(getOrAdd(positions, name, () => positions.size));
    sets.endSet();
  }
  return { sets: sets.build(positions.size), names: [...positions.keys()] };
}

function outwardFeatures(execution: Execution): string[] {
  const { prediction } = execution;
  if (prediction) {
    const { [prediction.label]: confidence, ...others } = prediction.probabilities ?? {};
    const [runnerUp] = Object.entries(others).sort((a, b) => b[1] - a[1]);
    return [
      `predicted ${prediction.label}`,
      ...(runnerUp ? [`runner-up ${runnerUp[0]}`] : []),
      ...[50, 70, 90].filter((percent) => confidence * 100 < percent).map((percent) => `under ${percent}% confident`),
    ];
  }
  return (['input', 'output'] as const).flatMap((side) => {
    const content = execution[side];
    if (!content) return [];
    const marks = new Set(content.text()?.slice(0, TEXT_SAMPLE).match(PUNCTUATION));
    return [
      `${side} of ${String(content.bytes).length}-digit size`,
      ...[...marks].map((mark) => `${JSON.stringify(mark)} in the ${side}`),
    ];
  });
}
