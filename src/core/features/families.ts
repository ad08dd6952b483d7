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
export const TEXT_FAMILIES: TextFamily[] = BELIEFS.flatMap(([lens, beliefs]) =>
  // Most words are in one or two executions, and say nothing of the rest.
  RELATIONS.map((relation, at) => ({ lens, relation, belief: beliefs[at], least: lens === LENSES.words ? 3 : 1 })),
);

/** Every family. A feature names its own by its position here. */
export const FAMILIES: Family[] = [...TEXT_FAMILIES];

export const FUNCTIONS = FAMILIES.push({ belief: 2 }) - 1;
export const LINES = FAMILIES.push({ belief: 1 }) - 1;
export const TRAITS = FAMILIES.push({ belief: 0.5 }) - 1;
