import type { Interval } from '../base/statistics';

export const DEFAULT_GROUPS = 3;
export const DEFAULT_RETRIEVED = 50;

export const VERDICT_FILTERS = ['pass', 'fail', 'unsure', 'none'] as const;
export const COLOURINGS = ['set', 'verdict', 'region', 'label'] as const;

export type Colouring = (typeof COLOURINGS)[number];

/** An execution must meet every part that is given. */
export interface SearchQuery {
  /** Whole words in any case. Quotes make a phrase. */
  words?: string;
  regex?: string;
  flags?: string;
  /** What words and the pattern read. By default, both. */
  on?: 'input' | 'output';
  /** Predicted, or given as the true one. */
  label?: string;
  verdict?: (typeof VERDICT_FILTERS)[number];
  /** Part of a covered function's name or file. */
  covers?: string;
}

export interface Group {
  words: string[];
  /** The most typical, or the most similar, first. */
  ids: string[];
}

export interface Example {
  id: string;
  excerpt: string;
  label?: string;
  /** A signature's match that nobody has read is machine-checked. */
  verdict?: 'pass' | 'fail' | 'machine-checked';
}

export interface SetSummary {
  name: string;
  members: number;
  /** Members that are no longer in the corpus, or have crashed. */
  gone: number;
  dismissed: number;
  texts: string[];
  reviewed: number;
  failed: number;
  /** Expected loss for each of its executions. There is none until a member has a verdict. */
  risk?: Interval;
}

export interface SetList {
  sets: SetSummary[];
  /** Files that could not be read. */
  problems: string[];
}

/** Coordinates from 0 to 1. */
export interface MapView {
  ids: string[];
  x: number[];
  y: number[];
}

export interface MapColours {
  /** An estimated entry is drawn as a ring, in the colour of the confirmed one before it. */
  legend: { name: string; colour: number | 'pass' | 'fail'; estimated?: boolean; count: number }[];
  /** For each point, its place in the legend, or -1. */
  entries: number[];
  /** What -1 means. */
  rest: string;
}
