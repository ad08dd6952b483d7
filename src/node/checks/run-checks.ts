import { conclusionOf, type CheckResult, type CheckView, type Findings } from '../../core/checks/result';
import type { CheckSettings } from '../../core/checks/settings';
import type { Corpus } from '../../core/corpus/corpus';
import { InputError, lookUp } from '../../core/errors';
import { formatCount, plural } from '../../core/format';
import { DEFAULT_SEED } from '../../core/review/reviewed-corpus';
import type { Settings } from '../../core/settings/settings';
import type { Task } from '../../core/task';
import type { CheckContext } from './check';
import type { CheckedCorpus } from './commands';
import { evidenceCache, saveResult } from './evidence';
import { kindOf } from './kinds';
import { MOST_PROGRAM_FILES } from './program-files';
import { Runner, type ReuseOptions } from './runner';

export interface CheckOptions extends ReuseOptions, Partial<Pick<CheckContext, 'seed' | 'jobs' | 'captured'>> {
  /** By default, every check. */
  names?: string[];
}

export const checkView = (check: CheckSettings): CheckView => ({
  name: check.name,
  kind: check.kind,
  description: kindOf(check).describe(check),
});

export const checkNamed = ({ checks }: Settings, name: string): CheckSettings =>
  lookUp(Object.fromEntries(checks.map((check) => [check.name, check])), name, 'check');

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
    findings = { checked: 0, violations: [], conclusion: { status: 'error', summary: error.message } };
  }
  const { conclusion, notes = [], ...found } = findings;
  const outdated = found.violations.filter(({ outdatesCapture }) => outdatesCapture).length;
  if (outdated > 0) {
    notes.push(
      `For ${plural(outdated, 'violation')}, the output is no longer the captured one. Capture again to review them.`,
    );
  }
  const runs = { made: counts.made - before.made, reused: counts.reused - before.reused };
  if (context.runner.cannotWatch && runs.made > 0) {
    const limit = formatCount(MOST_PROGRAM_FILES);
    notes.push(`Nothing earlier was reused: the program has over ${limit} files, or some cannot be listed.`);
  }
  return {
    ...checkView(check),
    ...conclusionOf(findings),
    ...found,
    notes,
    runs,
    ms: Math.round(performance.now() - startedAt),
  };
}

/** Lends what checks run with, and brings the caches back within their bounds afterwards. */
export async function withCheckContext<T>(
  { folder, settings, corpus }: CheckedCorpus,
  { seed = DEFAULT_SEED, jobs, captured, fresh, ignored, onOutdated }: CheckOptions,
  task: Task,
  use: (context: CheckContext) => Promise<T>,
): Promise<T> {
  const place = { folder, settings, corpus };
  const [runner, evidence] = [new Runner(place, { fresh, ignored, onOutdated }), evidenceCache()];
  try {
    return await use({ ...place, runner, evidence, seed, jobs, captured, ...task });
  } finally {
    runner.cache.trim();
    evidence.trim();
  }
}

/** Runs checks one after another, and keeps each result as evidence for the next review. */
export async function runChecks(
  place: CheckedCorpus,
  options: CheckOptions,
  task: Task = {},
  onResult?: (result: CheckResult) => void,
): Promise<CheckResult[]> {
  const { settings } = place;
  const checks = options.names
    ? [...new Set(options.names)].map((name) => checkNamed(settings, name))
    : settings.checks;
  return withCheckContext(place, options, task, async (context) => {
    const results = [];
    for (const check of checks) {
      const result = await runCheck(check, context);
      saveResult(context, check, result);
      results.push(result);
      onResult?.(result);
    }
    return results;
  });
}
