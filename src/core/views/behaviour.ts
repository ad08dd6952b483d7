import type { BehaviourTest } from '../checks/behaviour/settings';
import type { CheckResult, LastRun } from '../checks/result';
import type { Example } from './explore';

export interface TestView extends LastRun {
  test: BehaviourTest;
}

/** A second model or version: a command, or the folder of a corpus that has the same ids. */
export type OtherVersion = { command: string[] } | { corpus: string };

export interface BehaviourPage {
  corpus: string;
  tests: TestView[];
  sets: string[];
  labels: string[];
  /** Asks, once, for the form to open with this set. */
  adding?: string;
  other?: { title: string; results: CheckResult[] };
}

export interface BehaviourHost {
  page(): Promise<BehaviourPage>;
  examples(ids: string[]): Promise<Example[]>;
  /** `replacing` is the name of the test that was edited, or empty. */
  save(test: BehaviourTest, replacing: string): Promise<void>;
  remove(name: string): Promise<void>;
  run(names: string[]): Promise<void>;
  compare(): Promise<void>;
  stopComparing(): Promise<void>;
  open(name: string, id: string): Promise<void>;
  explore(): Promise<void>;
}
