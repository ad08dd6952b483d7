import { getOrAdd, sum } from '../../base/collections';
import { scramble } from '../../base/hash';
import type { Corpus } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { parseProfileKey } from '../../corpus/profile-key';
import { invertSets, setAt, SparseSetsBuilder, type SparseSets } from '../../corpus/sparse-sets';
import { FAMILIES, FUNCTIONS, LINES, TRAITS } from './families';
import { textKeyReader } from './text-keys';
import { traitsOf } from './traits';

/** What sets executions apart. Features that exactly the same executions have are one feature. */
export interface Features {
  readonly count: number;
  readonly ofExecution: SparseSets;
  /** For each feature, the executions that have it. */
  readonly holders: SparseSets;
  /** For each feature, the prior chance that it is the trigger of a given defect. They sum to 1. */
  readonly priors: Float64Array;
  /** For each feature, its position in `FAMILIES`. */
  readonly families: Uint8Array;
  /** For each feature, its pattern, or its position among the corpus's profile keys or in `traits`. */
  readonly sources: Uint32Array;
  readonly traits: readonly string[];
}

/** A feature that more executions have than this cannot tell them apart, and would take most of the memory. */
const COMMONEST = 0.6;

/** A family's belief is split as if it had this many more features, so that a small family's do not outweigh all. */
const UNMET_FEATURES = 5;

/** A pattern in one or two executions is more often an accident than the mark of a defect. */
const HALF_BELIEVED = 2;

/** Would-be features of one origin, each known by a key. */
interface Keys {
  sets: SparseSets;
  familyOf(key: number): number;
  sourceOf(key: number): number;
}

interface Member {
  origin: number;
  key: number;
  holders: number;
  /** A sum of random numbers that stands for which executions the holders are. */
  fingerprint: number;
}

export const holderCount = ({ holders }: Features, feature: number): number =>
  holders.offsets[feature + 1] - holders.offsets[feature];

/** Adds an amount to the count of each feature that an execution has. */
export function addToFeatures({ ofExecution }: Features, index: number, counts: Float64Array, amount: number): void {
  const { offsets, items } = ofExecution;
  for (let at = offsets[index], end = offsets[index + 1]; at < end; at++) counts[items[at]] += amount;
}

/** For each execution, the sum of its features' values. */
export function sumsOver({ ofExecution: { offsets, items } }: Features, values: Float64Array): Float64Array {
  const sums = new Float64Array(offsets.length - 1);
  for (let index = 0; index < sums.length; index++) {
    let total = 0;
    for (let at = offsets[index], end = offsets[index + 1]; at < end; at++) total += values[items[at]];
    sums[index] = total;
  }
  return sums;
}

export const featuresOf = kept('features', (corpus: Corpus): Features => {
  const { origins, traits } = readKeys(corpus);
  const speakers: Member[] = [];
  const byHolders = new Map<number, number>();
  const beliefs: number[] = [];
  familyMembers(origins, COMMONEST * corpus.size).forEach((members, family) => {
    const shares = members.map(({ holders }) => holders / (holders + HALF_BELIEVED));
    const total = sum(shares) + UNMET_FEATURES;
    members.forEach((member, position) => {
      const feature = getOrAdd(byHolders, member.fingerprint, () => speakers.push(member) - 1);
      beliefs[feature] = (beliefs[feature] ?? 0) + (FAMILIES[family].belief * shares[position]) / total;
    });
  });
  const ofExecution = featureSets(origins, speakers, corpus.size);
  const totalBelief = sum(beliefs);
  return {
    count: speakers.length,
    ofExecution,
    holders: invertSets(ofExecution),
    priors: new Float64Array(beliefs.map((belief) => belief / totalBelief)),
    families: new Uint8Array(speakers.map(({ origin, key }) => origins[origin].familyOf(key))),
    sources: new Uint32Array(speakers.map(({ origin, key }) => origins[origin].sourceOf(key))),
    traits,
  };
});

function readKeys({ executions, profiles, profileKeys }: Corpus): { origins: Keys[]; traits: string[] } {
  const [textSets, traitSets] = [0, 0].map(() => new SparseSetsBuilder(executions.length));
  let [longest, total] = [0, 0];
  for (const { input, output } of executions) {
    const bytes = (input?.bytes ?? 0) + (output?.bytes ?? 0);
    longest = Math.max(longest, bytes);
    total += bytes + 1;
  }
  const reader = textKeyReader(longest, total);
  const traits = new Map<string, number>();
  for (const execution of executions) {
    const outputText = execution.output?.text();
    reader.read(execution.input?.text(), outputText, textSets);
    for (const trait of traitsOf(execution, outputText !== undefined)) {
      traitSets.add(getOrAdd(traits, trait, () => traits.size));
    }
    textSets.endSet();
    traitSets.endSet();
  }
  const profileFamily = (key: number): number =>
    parseProfileKey(profileKeys[key]).kind === 'line' ? LINES : FUNCTIONS;
  const origins: Keys[] = [
    { sets: textSets.build(reader.keyCount()), familyOf: reader.familyOf, sourceOf: reader.patternOf },
    { sets: profiles, familyOf: profileFamily, sourceOf: (key) => key },
    { sets: traitSets.build(traits.size), familyOf: () => TRAITS, sourceOf: (key) => key },
  ];
  return { origins, traits: [...traits.keys()] };
}

/** Two numbers a key: how many executions have it, and its fingerprint. */
function takeCensus({ offsets, items, universe }: SparseSets): Float64Array {
  const census = new Float64Array(2 * universe);
  for (let index = 0; index + 1 < offsets.length; index++) {
    const tag = scramble(2 * index + 1) + scramble(2 * index + 2) / 2 ** 32;
    for (let at = offsets[index], end = offsets[index + 1]; at < end; at++) {
      census[2 * items[at]]++;
      census[2 * items[at] + 1] += tag;
    }
  }
  return census;
}

function familyMembers(origins: readonly Keys[], mostHolders: number): Member[][] {
  const members = FAMILIES.map((): Member[] => []);
  origins.forEach(({ sets, familyOf }, origin) => {
    const census = takeCensus(sets);
    for (let key = 0; key < sets.universe; key++) {
      const holders = census[2 * key] | 0;
      if (holders === 0 || holders > mostHolders) continue;
      const family = familyOf(key);
      if (holders < (FAMILIES[family].least ?? 1)) continue;
      members[family].push({ origin, key, holders, fingerprint: census[2 * key + 1] });
    }
  });
  return members;
}

/** Of the keys that make up one feature, only the one that speaks for it needs to be looked for. */
function featureSets(origins: readonly Keys[], speakers: readonly Member[], size: number): SparseSets {
  const featureOf = origins.map(({ sets }) => new Int32Array(sets.universe).fill(-1));
  speakers.forEach(({ origin, key }, feature) => (featureOf[origin][key] = feature));
  const offsets = new Uint32Array(size + 1);
  const items = new Uint32Array(sum(speakers.map(({ holders }) => holders)));
  for (let index = 0, length = 0; index < size; offsets[++index] = length) {
    for (let origin = 0; origin < origins.length; origin++) {
      length = copyFeatures(setAt(origins[origin].sets, index), featureOf[origin], items, length);
    }
  }
  return { offsets, items, universe: speakers.length };
}

function copyFeatures(keys: Uint32Array, featureOf: Int32Array, items: Uint32Array, length: number): number {
  for (let at = 0; at < keys.length; at++) if (featureOf[keys[at]] >= 0) items[length++] = featureOf[keys[at]];
  return length;
}
