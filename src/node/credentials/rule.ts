export type Span = readonly [start: number, end: number];

/** What stands in or near every credential of a kind, in any case. A rule looks only around its cues. */
export interface Cue {
  /** Each has three characters or more. */
  words: readonly string[];
  /** What follows the word, where that alone is common. */
  then?: RegExp;
  /** How far to each side the rule must see, apart from the rest of the word there. */
  reach: number;
}

/** Finds one kind of credential. */
export interface Rule {
  /** What users are told was found. */
  kind: string;
  cue: Cue;
  find(text: string): Span[];
}

export const cue = (words: readonly string[], then?: RegExp, reach = 120): Cue => ({ words, then, reach });

export const MAX_KEY_LENGTH = 16_000;

export const PRIVATE_KEY_CUE = cue(['private key'], /(?: block)?-----/, MAX_KEY_LENGTH + 100);
