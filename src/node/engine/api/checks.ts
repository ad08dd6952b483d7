import { violationLeads } from '../../../core/checks/leads';
import type { CheckResult, CheckView, LastRun } from '../../../core/checks/result';
import type { Lead } from '../../../core/review/lead';
import type { Task } from '../../../core/task';
import { comparisonOf } from '../../checks/evidence';
import { lastResult, lastRun } from '../../checks/last-results';
import { checkView, runChecks, type CheckOptions } from '../../checks/run-checks';
import type { Engine } from '../engine';

/** Reads only what earlier runs left, so starting a review never runs a command. */
export function checkViolations(engine: Engine): Lead[] {
  const results = engine.settings.checks.flatMap((check) => lastResult(engine, check) ?? []);
  return violationLeads(engine.reviewed, results, comparisonOf);
}

export const checksApi = {
  checks: (engine: Engine): Promise<(CheckView & LastRun)[]> =>
    Promise.all(
      engine.settings.checks.map(async (check) => ({ ...checkView(check), ...(await lastRun(engine, check)) })),
    ),

  runChecks: (engine: Engine, options: CheckOptions, task?: Task): Promise<CheckResult[]> =>
    runChecks(engine, options, task),
};
