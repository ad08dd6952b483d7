import { getOrAdd, scramble, sum } from '../../base/collections';
import type { Corpus, Execution } from '../../corpus/corpus';
import { kept } from '../../corpus/kept';
import { invertSets, setAt, type SparseSets } from '../../corpus/sparse-sets';
import type { Highlight } from '../../corpus/views';
import { TUNING } from '../../settings/tuning';
import type { Family, Feature, Keys, Subject } from './family';
import { profileFamily } from './profile';
import { textFamily } from './text';
import { traitFamily } from './traits';

const { commonest, halfWeightHolders, unmetFeatures } = TUNING.features;

/** Of features that the same executions have, the one of the earliest family and group speaks for all. */
export const FAMILIES: Family[] = [textFamily(), profileFamily, traitFamily];

type Name = string | number;

/** What sets executions apart. Features that exactly the same executions have are one feature. */
export interface Features {
  readonly count: number;
  readonly ofExecution: SparseSets;
  /** For each feature, the executions that have it. */
  readonly holders: SparseSets;
  /** For each feature, the prior chance that it is the trigger of a given defect. They sum to 1. */
  readonly priors: Float64Array;
  /** For each feature, its position in `FAMILIES`, and its group and name there. */
  readonly families: Uint8Array;
  readonly groups: Uint8Array;
  readonly names: readonly Name[];
}

/** A key that is neither too rare nor too common. */
interface Member {
  family: number;
  group: number;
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

const subjectOf = (execution: Execution): Subject => ({
  execution,
  input: execution.input?.text(),
  output: execution.output?.text(),
});

function readKeys(corpus: Corpus): Keys<Name>[] {
  const readers = FAMILIES.map((family) => family.reader(corpus));
  for (const execution of corpus.executions) {
    const subject = subjectOf(execution);
    for (const reader of readers) reader.read?.(subject);
  }
  return readers.map((reader) => reader.keys());
}

export const featuresOf = kept('features', (corpus: Corpus): Features => {
  const keys = readKeys(corpus);
  const speakers: Member[] = [];
  const byHolders = new Map<number, number>();
  const beliefs: number[] = [];
  for (const members of keys.flatMap((own, family) => membersByGroup(family, own, commonest * corpus.size))) {
    const shares = members.map(({ holders }) => holders / (holders + halfWeightHolders));
    const total = sum(shares) + unmetFeatures;
    members.forEach((member, position) => {
      const { prior } = FAMILIES[member.family].groups[member.group];
      const feature = getOrAdd(byHolders, member.fingerprint, () => speakers.push(member) - 1);
      beliefs[feature] = (beliefs[feature] ?? 0) + (prior * shares[position]) / total;
    });
  }
  const ofExecution = featureSets(keys, speakers, corpus.size);
  const totalBelief = sum(beliefs);
  return {
    count: speakers.length,
    ofExecution,
    holders: invertSets(ofExecution),
    priors: new Float64Array(beliefs.map((belief) => belief / totalBelief)),
    families: new Uint8Array(speakers.map(({ family }) => family)),
    groups: new Uint8Array(speakers.map(({ group }) => group)),
    names: speakers.map(({ family, key }) => keys[family].nameOf(key)),
  };
});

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

function membersByGroup(family: number, { sets, groupOf }: Keys<Name>, mostHolders: number): Member[][] {
  const { groups } = FAMILIES[family];
  const members = groups.map((): Member[] => []);
  const census = takeCensus(sets);
  for (let key = 0; key < sets.universe; key++) {
    const holders = census[2 * key] | 0;
    if (holders === 0 || holders > mostHolders) continue;
    const group = groupOf(key);
    if (holders < (groups[group].leastHolders ?? 1)) continue;
    members[group].push({ family, group, key, holders, fingerprint: census[2 * key + 1] });
  }
  return members;
}

/** Of the keys that make up one feature, only the one that speaks for it needs to be looked for. */
function featureSets(keys: readonly Keys<Name>[], speakers: readonly Member[], size: number): SparseSets {
  const featureOf = keys.map(({ sets }) => new Int32Array(sets.universe).fill(-1));
  speakers.forEach(({ family, key }, feature) => (featureOf[family][key] = feature));
  const offsets = new Uint32Array(size + 1);
  const items = new Uint32Array(sum(speakers.map(({ holders }) => holders)));
  for (let index = 0, length = 0; index < size; offsets[++index] = length) {
    for (let family = 0; family < keys.length; family++) {
      length = copyFeatures(setAt(keys[family].sets, index), featureOf[family], items, length);
    }
  }
  return { offsets, items, universe: speakers.length };
}

function copyFeatures(keys: Uint32Array, featureOf: Int32Array, items: Uint32Array, length: number): number {
  for (let at = 0; at < keys.length; at++) if (featureOf[keys[at]] >= 0) items[length++] = featureOf[keys[at]];
  return length;
}

/** Says what one execution's features are in words, and where they are. */
export class Explainer {
  private readonly features: Features;
  private readonly subject: Subject;

  constructor(corpus: Corpus, index: number) {
    this.features = featuresOf(corpus);
    this.subject = subjectOf(corpus.executions[index]);
  }

  /** Completes "It ...". */
  describe(feature: number): string {
    return FAMILIES[this.features.families[feature]].describe(this.inFamily(feature), this.subject);
  }

  places(feature: number): Highlight[] {
    return FAMILIES[this.features.families[feature]].places?.(this.inFamily(feature), this.subject) ?? [];
  }

  private inFamily(feature: number): Feature<Name> {
    return { group: this.features.groups[feature], name: this.features.names[feature] };
  }
}
