import { type Lens, LENSES } from './patterns';

/** `lost` and `gained` say that the output holds a pattern fewer or more times than the input does. */
export const RELATIONS = ['lost', 'gained', 'input', 'output'] as const;
export type Relation = (typeof RELATIONS)[number];

/** Features of one sort. The family's `belief`, the prior odds that it holds a defect's trigger, is split among them. */
export interface Family {
  belief: number;
  /** A feature of fewer executions than this is dropped. */
  least?: number;
}

export interface TextFamily extends Family {
  lens: Lens;
  relation: Relation;
  /** Its features take the keys from here to `base + 2^bits`. */
  base: number;
}

/** For each lens, the belief in each of `RELATIONS`. What the program changed counts for most. */
const BELIEFS: [Lens, number[]][] = [
  [LENSES.singles, [1, 1, 0, 0]],
  [LENSES.coarsePairs, [2, 2, 0, 0]],
  [LENSES.pairs, [2, 2, 0.5, 0.5]],
  [LENSES.triples, [1, 1, 0.5, 0.5]],
  [LENSES.markPairs, [0, 0, 0.5, 0.5]],
  [LENSES.words, [0, 0, 0.5, 0]],
];

/** Plainest first: of features that the same executions have, the first speaks for all. */
export const TEXT_FAMILIES: TextFamily[] = [];

let nextKey = 0;
for (const [lens, beliefs] of BELIEFS) {
  RELATIONS.forEach((relation, position) => {
    if (beliefs[position] === 0) return;
    // Most words are in one or two executions, and say nothing of the rest.
    TEXT_FAMILIES.push({ lens, relation, belief: beliefs[position], base: nextKey, least: lens.symbols ? 1 : 3 });
    nextKey += 2 ** lens.bits;
  });
}

/** Keys run through the text families, then the corpus's profile keys, then its traits. */
export const PROFILE_BASE = nextKey;

export const FUNCTIONS: Family = { belief: 2 };
export const LINES: Family = { belief: 1 };
export const TRAITS: Family = { belief: 0.5 };

export const textFamilyOf = (key: number): TextFamily => TEXT_FAMILIES.findLast(({ base }) => base <= key)!;
