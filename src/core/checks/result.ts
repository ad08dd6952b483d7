import { groupBy } from '../collections';
import { formatCount, plural } from '../format';
import type { Comparison, ContentView } from '../views/execution';
import type { IndicatorRuns } from './training/indicators';

const MOST_GROUPS = 20;
const LISTED_IN_A_GROUP = 3;

export type CheckStatus = 'passed' | 'failed' | 'inconclusive' | 'error';

export interface Violation {
  id: string;
  /** The same for violations of one kind. */
  group: string;
  message: string;
  /** Names its outputs in the cache, unless the corpus holds all that there is to see. */
  exhibit?: string;
  /** The program no longer gives the captured output, so this says nothing about the execution in the corpus. */
  outdatesCapture?: boolean;
}

interface Obstacle {
  id: string;
  cause: string;
}

/** What a kind of check reports. */
export interface Findings {
  /** How many inputs were judged. */
  checked: number;
  violations: Violation[];
  /** Inputs on which a command failed. */
  errors?: Obstacle[];
  /** Inputs that could not be judged, such as outputs in another format. */
  undecided?: Obstacle[];
  /** From a check that judges its executions as a whole. It takes the place of the status that violations give. */
  conclusion?: { status: CheckStatus; summary: string };
  notes?: string[];
  /** The indicator graphs of the first violation, or else of the first input. */
  indicators?: IndicatorRuns[];
  /** The kind's own figures, as plain data. */
  details?: unknown;
}

export interface CheckView {
  name: string;
  kind: string;
  /** The check as a sentence. */
  description: string;
}

export interface CheckResult extends CheckView, Omit<Findings, 'conclusion'> {
  status: CheckStatus;
  summary: string;
  /** How many commands ran, and how many earlier results served in place of one. */
  runs: { made: number; reused: number };
  ms: number;
}

/** A violation with all that there is to look at. */
export interface ViolationView extends Violation {
  input?: ContentView;
  output?: ContentView;
  comparison?: Comparison;
  indicators?: IndicatorRuns[];
}

export function conclusionOf(findings: Findings): { status: CheckStatus; summary: string } {
  const { checked, violations, errors = [], undecided = [], conclusion } = findings;
  const troubled = (obstacles: Obstacle[], what: string): string =>
    `${plural(obstacles.length, 'input')} ${what}. For ${obstacles[0].id}, ${obstacles[0].cause}`;
  const violated = `It is violated for ${formatCount(violations.length)} of ${plural(checked, 'input')}.`;
  if (errors.length > 0) {
    const summary = troubled(errors, 'could not be checked');
    return { status: 'error', summary: violations.length > 0 ? `${violated} ${summary}` : summary };
  }
  if (conclusion) return conclusion;
  if (violations.length > 0) return { status: 'failed', summary: violated };
  if (undecided.length > 0) return { status: 'inconclusive', summary: troubled(undecided, 'could not be judged') };
  if (checked === 0) return { status: 'inconclusive', summary: 'It applies to no input.' };
  return { status: 'passed', summary: `It holds for ${plural(checked, 'input')}.` };
}

/** Largest first. Past a limit, the smallest groups become one. */
export function groupViolations<V extends Violation>(violations: readonly V[]): { group: string; violations: V[] }[] {
  const groups = [...groupBy(violations, ({ group }) => group)]
    .map(([group, members]) => ({ group, violations: members }))
    .sort((a, b) => b.violations.length - a.violations.length);
  if (groups.length <= MOST_GROUPS) return groups;
  const rest = groups.splice(MOST_GROUPS - 1).flatMap((small) => small.violations);
  return [...groups, { group: 'other violations', violations: rest }];
}

/** Each group with its first violations, a line each. */
export const violationLines = ({ violations }: CheckResult, each: number): string[] =>
  groupViolations(violations).flatMap(({ group, violations: members }) => [
    `${group} (${formatCount(members.length)})`,
    ...members.slice(0, each).map(({ id, message }) => `  ${id}: ${message}`),
  ]);

/** A result for a terminal. */
export function resultLines(result: CheckResult): string[] {
  const { status, name, description, summary, notes = [] } = result;
  const lines = [description, summary, ...notes, ...violationLines(result, LISTED_IN_A_GROUP)];
  return [`${status.toUpperCase()}  ${name}`, ...lines.map((line) => `  ${line}`)];
}
