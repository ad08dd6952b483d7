import type { Side } from './corpus';
import type { Prediction } from './record';

export type ContentView = { bytes: number; language?: string } & (
  | { kind: 'text'; text: string }
  | { kind: 'image'; mediaType: string; base64: string }
  /** `base64` holds the first few kilobytes. */
  | { kind: 'binary'; base64: string }
);

export interface VerdictView {
  id: string;
  verdict: 'pass' | 'fail';
  unsure: boolean;
  symptoms: readonly string[];
  severity?: string;
  label?: string;
  note?: string;
  reviewer: string;
  /** A signature matched it, and nobody has read it. */
  machineChecked?: boolean;
}

export interface ExecutionView {
  id: string;
  /** How many executions it stands for, itself included. */
  count: number;
  cost: number;
  input?: ContentView;
  output?: ContentView;
  prediction?: Prediction;
  /** The verdict that stands. */
  verdict?: VerdictView;
  /** A crash can be looked at, but takes no verdict. */
  crash?: { cause: string; stderr?: string };
}

/** Another output to show as a diff against this one: the previous capture's, a golden version's, a passing one. */
export interface Comparison {
  title: string;
  output: ContentView;
  input?: ContentView;
}

/** A span of text, in UTF-16 units. */
export interface Highlight {
  side: Side;
  start: number;
  end: number;
}
