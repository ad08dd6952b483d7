import path from 'node:path';
import { InputError } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import { junitXml } from '../../core/checks/junit';
import { groupedLeads, violationLeads } from '../../core/checks/leads';
import type { CheckResult, CheckView, LastRun, ViolationView } from '../../core/checks/result';
import { interleave, type Lead } from '../../core/review/session/leads';
import { comparisonOf } from '../checks/evidence';
import { lastResult, lastRun, lastViolation, shareable } from '../checks/last-results';
import { checkNamed, checksNamed, checkView, runChecks, type CheckOptions } from '../checks/run-checks';
import { writeWhole } from '../files/files';
import type { Engine } from './engine';

/** Reads only what earlier runs left, so starting a review never runs a command. */
export function checkViolations(engine: Engine): Lead[] {
  const results = engine.settings.checks.flatMap((check) => lastResult(engine, check) ?? []);
  return violationLeads(engine.reviewed, results, comparisonOf);
}

export const checksApi = {
  /** By default, all of them. */
  checks: (engine: Engine, { names }: Pick<CheckOptions, 'names'> = {}): Promise<(CheckView & LastRun)[]> =>
    Promise.all(
      checksNamed(engine.settings, names).map(async (check) => ({
        ...checkView(check),
        ...(await lastRun(engine, check)),
      })),
    ),

  runChecks: (engine: Engine, options: CheckOptions, task?: Task): Promise<CheckResult[]> =>
    runChecks(engine, options, task),

  shareableResult: (engine: Engine, params: { result: CheckResult; includeContent?: boolean }): CheckResult =>
    shareable(engine, params.result, params.includeContent),

  async exportJunit(
    engine: Engine,
    { file, results, includeContent }: { file: string; results: CheckResult[]; includeContent?: boolean },
  ): Promise<void> {
    engine.refuseCorpusFile(file);
    const shared = results.map((result) => shareable(engine, result, includeContent));
    await writeWhole(file, junitXml(path.basename(path.resolve(engine.folder)), shared));
  },

  /** From the check's last run. */
  violation(engine: Engine, { name, id }: { name: string; id: string }): ViolationView {
    const violation = lastViolation(engine, checkNamed(engine.settings, name), id);
    if (!violation)
      throw new InputError(`the last run of "${name}" found no violation by "${id}". Run the check again`);
    return violation;
  },
};

export function violationsAskedFor(engine: Engine, { name, ids }: { name: string; ids?: string[] }): Lead[] {
  const { corpus, settings, reviewed } = engine;
  const result = lastResult(engine, checkNamed(settings, name));
  const wanted = ids && new Set(ids.map((id) => corpus.indexOf.get(id)));
  const leads = interleave(result ? groupedLeads(corpus, result, comparisonOf) : []).filter(({ index }) =>
    wanted ? wanted.has(index) : !reviewed.state.verdicts.has(index),
  );
  if (leads.length === 0) {
    throw new InputError(`no violation of "${name}" awaits review. If the program has changed, capture again`);
  }
  return leads;
}
