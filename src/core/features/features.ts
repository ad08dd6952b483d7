import { getOrAdd, memoize, sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { parseProfileKey } from '../corpus/profile-key';
import { invertSets, type SparseSets, SparseSetsBuilder } from '../corpus/sparse-sets';
import { scramble } from '../random';
import { type Family, FUNCTIONS, LINES, PROFILE_BASE, TEXT_FAMILIES, TRAITS } from './families';
import { TextKeyReader } from './text-keys';
import { traitsOf } from './traits';

/** What sets executions apart. Features that exactly the same executions have are one feature. */
export interface Features {
  readonly count: number;
  readonly ofExecution: SparseSets;
  /** For each feature, the executions that have it. */
  readonly holders: SparseSets;
  /** For each feature, the prior chance that it is the trigger of a given defect. They sum to 1. */
  readonly priors: Float64Array;
  /** For each feature, what it was made from: see `families.ts`. */
  readonly keys: Uint32Array;
  readonly traits: readonly string[];
}

/** A feature that more executions have than this cannot tell them apart, and would take most of the memory. */
const COMMONEST = 0.6;

export const holderCount = ({ holders }: Features, feature: number): number =>
  holders.offsets[feature + 1] - holders.offsets[feature];

export const featuresOf = memoize((corpus: Corpus): Features => {
  const { sets, traits } = readOwnKeys(corpus);
  const census = takeCensus(sets, corpus.profiles);
  const byHolders = new Map<number, number>();
  const keys: number[] = [];
  const beliefs: number[] = [];
  for (const [family, members] of familyMembers(corpus, census.holders)) {
    // A pattern seen once is more often an accident than the mark of a defect.
    const shares = members.map((key) => 1 - 1 / (1 + 1 * census.holders[key]));
    const total = sum(shares) + 5;
    members.forEach((key, position) => {
      const feature = getOrAdd(byHolders, census.fingerprints[key], () => keys.push(key) - 1);
      beliefs[feature] = (beliefs[feature] ?? 0) + (family.belief * shares[position]) / total;
    });
  }
  // Only the key that speaks for a feature needs to be kept.
  const featureOf = new Int32Array(sets.universe).fill(-1);
  keys.forEach((key, feature) => (featureOf[key] = feature));
  const length = sum(keys.map((key) => census.holders[key]));
  const ofExecution = { ...keepFeatures(sets, corpus.profiles, featureOf, length), universe: keys.length };
  const totalBelief = sum(beliefs);
  return {
    count: keys.length,
    ofExecution,
    holders: invertSets(ofExecution),
    priors: Float64Array.from(beliefs, (belief) => belief / totalBelief),
    keys: Uint32Array.from(keys),
    traits,
  };
});

/** Each execution's keys, but for those of its profile, which the corpus already holds. */
function readOwnKeys(corpus: Corpus): { sets: SparseSets; traits: string[] } {
  const builder = new SparseSetsBuilder();
  const reader = new TextKeyReader();
  const traitBase = PROFILE_BASE + corpus.profileKeys.length;
  const traits = new Map<string, number>();
  for (const execution of corpus.executions) {
    const outputText = execution.output?.text();
    reader.read(execution.input?.text(), outputText, builder);
    for (const trait of traitsOf(execution, outputText !== undefined)) {
      builder.add(traitBase + getOrAdd(traits, trait, () => traits.size));
    }
    builder.endSet();
  }
  return { sets: builder.build(traitBase + traits.size), traits: [...traits.keys()] };
}

/** For each key, how many executions have it, and a sum of random numbers that stands for which ones they are. */
function takeCensus(own: SparseSets, profiles: SparseSets): { holders: Uint32Array; fingerprints: Float64Array } {
  const holders = new Uint32Array(own.universe);
  const fingerprints = new Float64Array(own.universe);
  const tally = ({ offsets, items }: SparseSets, base: number): void => {
    for (let index = 0; index + 1 < offsets.length; index++) {
      const tag = scramble(2 * index + 1) + scramble(2 * index + 2) / 2 ** 32;
      for (let at = offsets[index]; at < offsets[index + 1]; at++) {
        holders[base + items[at]]++;
        fingerprints[base + items[at]] += tag;
      }
    }
  };
  tally(own, 0);
  tally(profiles, PROFILE_BASE);
  return { holders, fingerprints };
}

function familyMembers(corpus: Corpus, holders: Uint32Array): [Family, number[]][] {
  const most = COMMONEST * corpus.size;
  const within = (family: Family, from: number, to: number): [Family, number[]] => {
    const least = family.least ?? 1;
    const keys = [];
    for (let key = from; key < to; key++) if (holders[key] >= least && holders[key] <= most) keys.push(key);
    return [family, keys];
  };
  const traitBase = PROFILE_BASE + corpus.profileKeys.length;
  const [, covered] = within(LINES, PROFILE_BASE, traitBase);
  const isLine = (key: number): boolean => parseProfileKey(corpus.profileKeys[key - PROFILE_BASE]).kind === 'line';
  return [
    ...TEXT_FAMILIES.map((family) => within(family, family.base, family.base + 2 ** family.lens.bits)),
    [FUNCTIONS, covered.filter((key) => !isLine(key))],
    [LINES, covered.filter(isLine)],
    within(TRAITS, traitBase, holders.length),
  ];
}

function keepFeatures(
  own: SparseSets,
  profiles: SparseSets,
  featureOf: Int32Array,
  length: number,
): Omit<SparseSets, 'universe'> {
  const offsets = new Uint32Array(own.offsets.length);
  const items = new Uint32Array(length);
  const copy = (sets: SparseSets, base: number, index: number, end: number): number => {
    for (let at = sets.offsets[index]; at < sets.offsets[index + 1]; at++) {
      const feature = featureOf[base + sets.items[at]];
      if (feature >= 0) items[end++] = feature;
    }
    return end;
  };
  for (let index = 0; index + 1 < offsets.length; index++) {
    offsets[index + 1] = copy(profiles, PROFILE_BASE, index, copy(own, 0, index, offsets[index]));
  }
  return { offsets, items };
}
