import { InputError, lookUp } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Task } from '../../core/base/task';
import { conclusionOf, type CheckResult, type CheckView, type Findings } from '../../core/checks/result';
import type { Corpus } from '../../core/corpus/corpus';
import { DEFAULT_SEED } from '../../core/review/log/reviewed-corpus';
import type { CheckSettings } from '../../core/settings/checks';
import type { Settings } from '../../core/settings/settings';
import { blankCredentials } from '../credentials/scan';
import { behaviour } from './behaviour';
import { Runner, type CheckContext, type CheckKind } from './check';
import { hasProgram, type CheckedCorpus } from './commands';
import { evidenceCache } from './evidence';
import { executionsStamp, saveResult } from './last-results';
import { golden, metamorphic } from './metamorphic';
import { signature } from './signature';
import { training } from './training';

const CHECK_KINDS: { [Check in CheckSettings as Check['kind']]: CheckKind<Check> } = {
  signature,
  golden,
  metamorphic,
  training,
  behaviour,
};

const kindOf = (check: CheckSettings): CheckKind<CheckSettings> => CHECK_KINDS[check.kind];

export interface CheckOptions extends Partial<Pick<CheckContext, 'seed' | 'jobs' | 'captured'>> {
  /** By default, every check. */
  names?: string[];
  /** Calls that follow one another with the same `batch` share their runs, as the checks of one call do. */
  batch?: string;
}

export const checkView = (check: CheckSettings): CheckView => ({
  name: check.name,
  kind: check.kind,
  description: blankCredentials(kindOf(check).describe(check)),
});

export const checkNamed = ({ checks }: Settings, name: string): CheckSettings =>
  lookUp(Object.fromEntries(checks.map((check) => [check.name, check])), name, 'check');

export const checksNamed = (settings: Settings, names?: readonly string[]): CheckSettings[] =>
  names ? [...new Set(names)].map((name) => checkNamed(settings, name)) : settings.checks;

/** What holds for an execution holds for its copies. */
function withCopies(findings: Findings, { indexOf, executions }: Corpus): Findings {
  const copiesOf = (id: string): readonly string[] => {
    const execution = executions[indexOf.get(id) ?? -1];
    return execution?.id === id ? execution.copies : [];
  };
  const violations = findings.violations.flatMap((one) => [one, ...copiesOf(one.id).map((id) => ({ ...one, id }))]);
  return { ...findings, violations };
}

export async function runCheck(check: CheckSettings, context: CheckContext): Promise<CheckResult> {
  const startedAt = performance.now();
  const { counts } = context.runner;
  const before = { ...counts };
  let findings: Findings;
  try {
    findings = withCopies(await kindOf(check).run(check, context), context.corpus);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    findings = { checked: 0, violations: [], conclusion: { status: 'error', detail: error.message } };
  }
  const { conclusion, notes = [], ...found } = findings;
  const outdated = found.violations.filter(({ outdatesCapture }) => outdatesCapture).length;
  if (outdated > 0) {
    notes.push(
      `For ${plural(outdated, 'violation')}, the output is no longer the captured one. Capture again to review them.`,
    );
  }
  const runs = { made: counts.made - before.made, reused: counts.reused - before.reused };
  if (context.captured && hasProgram(context.settings)) notes.push("The captured outputs stood for the program's.");
  return {
    ...checkView(check),
    ...conclusionOf(findings),
    ...found,
    notes,
    runs,
    ms: Math.round(performance.now() - startedAt),
    endedAt: new Date().toISOString(),
  };
}

const lastBatches = new WeakMap<Corpus, { batch: string; runner: Runner }>();

function runnerFor(place: CheckedCorpus, batch: string | undefined): Runner {
  if (batch === undefined) return new Runner(place);
  if (lastBatches.get(place.corpus)?.batch !== batch)
    lastBatches.set(place.corpus, { batch, runner: new Runner(place) });
  return lastBatches.get(place.corpus)!.runner;
}

/** Lends what checks run with, and brings the cache back within its bound afterwards. */
export async function withCheckContext<T>(
  { folder, settings, corpus }: CheckedCorpus,
  { seed = DEFAULT_SEED, jobs, captured, batch }: CheckOptions,
  task: Task,
  use: (context: CheckContext) => Promise<T>,
): Promise<T> {
  const place = { folder, settings, corpus };
  const [runner, evidence] = [runnerFor(place, batch), evidenceCache()];
  try {
    return await use({ ...place, runner, evidence, seed, jobs, captured, ...task });
  } finally {
    evidence.trim();
  }
}

/** Runs checks one after another, and keeps each result as evidence for the next review. */
export async function runChecks(place: CheckedCorpus, options: CheckOptions, task: Task = {}): Promise<CheckResult[]> {
  const checks = checksNamed(place.settings, options.names);
  const stamp = await executionsStamp(place);
  return withCheckContext(place, options, task, async (context) => {
    const results = [];
    for (const check of checks) {
      const result = await runCheck(check, context);
      saveResult(context, check, result, stamp);
      results.push(result);
    }
    return results;
  });
}
