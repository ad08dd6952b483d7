export type Span = readonly [start: number, end: number];

/** Finds one kind of credential. */
export interface Rule {
  /** What users are told was found. */
  kind: string;
  /** Matches, in any case, somewhere in every text that holds one. Other texts are not searched. */
  cue: RegExp;
  find(text: string): Span[];
}
