import { groupBy } from '../base/collections';
import { formatCount, plural } from '../base/format';
import type { Comparison, ContentView } from '../corpus/views';
import type { IndicatorRuns } from './indicators';

const MOST_GROUPS = 20;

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

export interface Conclusion {
  status: CheckStatus;
  /** It holds counts, figures and ids, and nothing from an input, an output or standard error. */
  headline?: string;
  /** What follows it, which may quote them. */
  detail?: string;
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
  conclusion?: Conclusion;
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
  /** The part of the summary that quotes nothing. */
  headline: string;
  /** How many commands ran, and how many times a run that the batch had already made served again. */
  runs: { made: number; reused: number };
  ms: number;
  /** In ISO 8601. */
  endedAt: string;
}

export interface LastRun {
  last?: CheckResult;
  /** Why that result no longer stands, as a sentence. */
  outdated?: string;
}

/** A violation with all that there is to look at. */
export interface ViolationView extends Violation {
  input?: ContentView;
  output?: ContentView;
  comparison?: Comparison;
  indicators?: IndicatorRuns[];
}

function concluded({ checked, violations, errors = [], undecided = [], conclusion }: Findings): Conclusion {
  const troubled = (status: CheckStatus, obstacles: Obstacle[], what: string, before = ''): Conclusion => ({
    status,
    headline: `${before}${plural(obstacles.length, 'input')} ${what}.`,
    detail: `For ${obstacles[0].id}, ${obstacles[0].cause}`,
  });
  const violated = `It is violated for ${formatCount(violations.length)} of ${plural(checked, 'input')}.`;
  if (errors.length > 0)
    return troubled('error', errors, 'could not be checked', violations.length > 0 ? `${violated} ` : '');
  if (conclusion) return conclusion;
  if (violations.length > 0) return { status: 'failed', headline: violated };
  if (undecided.length > 0) return troubled('inconclusive', undecided, 'could not be judged');
  if (checked === 0) return { status: 'inconclusive', headline: 'It applies to no input.' };
  return { status: 'passed', headline: `It holds for ${plural(checked, 'input')}.` };
}

export function conclusionOf(findings: Findings): Pick<CheckResult, 'status' | 'summary' | 'headline'> {
  const { status, headline, detail } = concluded(findings);
  return {
    status,
    headline: headline ?? 'It could not be run.',
    summary: [headline, detail].filter(Boolean).join(' '),
  };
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

/**
 * A result that names executions and holds nothing of theirs, for what CI keeps. Messages, the names of groups and
 * causes all quote outputs or standard error, and measurements are taken from outputs. Fields are listed, so that a new
 * one stays out until it is known to be safe.
 */
export function withoutContent(result: CheckResult): CheckResult {
  const { name, kind, description, status, headline, checked, notes, runs, ms, endedAt } = result;
  const ranks = new Map(
    groupViolations(result.violations).flatMap(({ violations }, rank) => violations.map((one) => [one, rank])),
  );
  const named = (obstacles?: Obstacle[]): Obstacle[] | undefined => obstacles?.map(({ id }) => ({ id, cause: '' }));
  return {
    ...{ name, kind, description, status, headline, summary: headline, checked, notes, runs, ms, endedAt },
    violations: result.violations.map((one) => ({ id: one.id, group: `group ${ranks.get(one)! + 1}`, message: '' })),
    errors: named(result.errors),
    undecided: named(result.undecided),
  };
}

/** Each group with its first violations, a line each. */
export const violationLines = ({ violations }: CheckResult, each: number): string[] =>
  groupViolations(violations).flatMap(({ group, violations: members }) => [
    `${group} (${formatCount(members.length)})`,
    ...members.slice(0, each).map(({ id, message }) => (message ? `  ${id}: ${message}` : `  ${id}`)),
  ]);
