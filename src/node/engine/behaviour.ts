import { lookUp, validate } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import type { CheckResult } from '../../core/checks/result';
import { behaviourCheckSchema, type BehaviourTest } from '../../core/settings/checks';
import type { OtherVersion, TestView } from '../../protocol/behaviour';
import { removeCheck, saveCheck } from '../checks/edit-checks';
import { lastRun } from '../checks/last-results';
import { runCheck, withCheckContext } from '../checks/run-checks';
import { setNames, testedSets } from '../store/set-files';
import { Engine } from './engine';

/** By default, all of them. */
function behaviourTestsOf({ settings }: Engine, names?: readonly string[]): BehaviourTest[] {
  const tests = settings.checks.filter((check) => check.kind === 'behaviour');
  const byName = Object.fromEntries(tests.map((test) => [test.name, test]));
  return names ? [...new Set(names)].map((name) => lookUp(byName, name, 'behaviour test')) : tests;
}

export const behaviourApi = {
  behaviourTests: async (
    engine: Engine,
    { names }: { names?: string[] } = {},
  ): Promise<{ tests: TestView[]; sets: string[] }> => ({
    tests: await Promise.all(
      behaviourTestsOf(engine, names).map(async (test) => ({ test, ...(await lastRun(engine, test)) })),
    ),
    sets: await setNames(engine.folder),
  }),

  async saveBehaviourTest({ folder }: Engine, params: { test: BehaviourTest; replacing?: string }): Promise<void> {
    const { name, ...test } = validate(behaviourCheckSchema, params.test);
    await testedSets(folder, params.test);
    await saveCheck(folder, { name, ...test }, params.replacing);
  },

  removeBehaviourTest: ({ folder }: Engine, { name }: { name: string }): Promise<void> => removeCheck(folder, name),

  /** The same tests on another model or version. The results are no evidence about this corpus, and are not kept. */
  async testOtherVersion(
    engine: Engine,
    { other, names, captured }: { other: OtherVersion; names?: string[]; captured?: boolean },
    task: Task = {},
  ): Promise<CheckResult[]> {
    const tests = behaviourTestsOf(engine, names);
    const place = 'corpus' in other ? await Engine.open({ folder: other.corpus }, task) : engine;
    const program = 'command' in other ? other.command : undefined;
    return withCheckContext(place, { captured: captured && !program }, task, async (context) => {
      const results = [];
      for (const test of tests)
        results.push(await runCheck({ ...test, program }, { ...context, setsOf: engine.folder }));
      return results;
    });
  },
};
