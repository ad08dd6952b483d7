import { detailsOf } from '../../../core/checks/behaviour/outcome';
import { behaviourCheckSchema, type BehaviourTest } from '../../../core/checks/behaviour/settings';
import type { CheckResult } from '../../../core/checks/result';
import { InputError, lookUp, validate } from '../../../core/errors';
import { DEFAULT_SEED } from '../../../core/review/reviewed-corpus';
import type { Task } from '../../../core/task';
import type { OtherVersion, TestView } from '../../../core/views/behaviour';
import { evidenceCache, lastResult } from '../../checks/evidence';
import type { BehaviourContext } from '../../checks/kinds/behaviour';
import { runCheck } from '../../checks/run-checks';
import { ReusingRunner } from '../../checks/runner';
import { updateSetting } from '../../corpus/settings-file';
import { setNames } from '../../sets/set-files';
import { testedSets } from '../../sets/tested-sets';
import { Engine } from '../engine';

/** By default, all of them. */
export function behaviourTestsOf({ settings }: Engine, names?: readonly string[]): BehaviourTest[] {
  const tests = settings.checks.filter((check) => check.kind === 'behaviour');
  const byName = Object.fromEntries(tests.map((test) => [test.name, test]));
  return names ? [...new Set(names)].map((name) => lookUp(byName, name, 'behaviour test')) : tests;
}

async function viewOf(engine: Engine, test: BehaviourTest): Promise<TestView> {
  const last = lastResult(engine, test);
  const then = detailsOf(last)?.setsStamp;
  if (then === undefined) return { test, last };
  // A set that cannot be read has changed too. The next run says what is wrong with it.
  const now = await testedSets(engine.folder, test).catch(() => undefined);
  return { test, last, isOutdated: now?.stamp !== then };
}

const editChecks = (folder: string, edit: (checks: { name: string }[]) => object[]): Promise<void> =>
  updateSetting(folder, 'checks', (written = []) => edit(written as { name: string }[]));

export const behaviourApi = {
  behaviourTests: async (engine: Engine): Promise<{ tests: TestView[]; sets: string[] }> => ({
    tests: await Promise.all(behaviourTestsOf(engine).map((test) => viewOf(engine, test))),
    sets: await setNames(engine.folder),
  }),

  async saveBehaviourTest({ folder }: Engine, params: { test: BehaviourTest; replacing?: string }): Promise<void> {
    const { name, ...test } = validate(behaviourCheckSchema, params.test);
    await testedSets(folder, params.test);
    await editChecks(folder, (checks) => {
      const position = checks.findIndex((check) => check.name.trim() === params.replacing);
      if (checks.some((check, at) => at !== position && check.name.trim() === name)) {
        throw new InputError(`another check is named "${name}"`);
      }
      return position < 0 ? [...checks, { name, ...test }] : checks.with(position, { name, ...test });
    });
  },

  removeBehaviourTest: ({ folder }: Engine, { name }: { name: string }): Promise<void> =>
    editChecks(folder, (checks) => checks.filter((check) => check.name.trim() !== name)),

  /** The same tests on another model or version. The results are no evidence about this corpus, and are not kept. */
  async testOtherVersion(
    engine: Engine,
    { other, names }: { other: OtherVersion; names?: string[] },
    task: Task = {},
  ): Promise<CheckResult[]> {
    const tests = behaviourTestsOf(engine, names);
    const { folder, settings, corpus } = 'corpus' in other ? await Engine.open({ folder: other.corpus }, task) : engine;
    const place = { folder, settings, corpus };
    const runner = new ReusingRunner(place, {});
    const evidence = evidenceCache();
    const context: BehaviourContext = {
      ...place,
      ...task,
      runner,
      evidence,
      seed: DEFAULT_SEED,
      setsOf: engine.folder,
    };
    const program = 'command' in other ? other.command : undefined;
    const results = [];
    for (const test of tests) {
      // Outputs are filed under the check's name, and must not replace those of the corpus's own program.
      const result = await runCheck({ ...test, program, name: `${test.name} (other version)` }, context);
      results.push({ ...result, name: test.name });
    }
    for (const cache of [runner.cache, evidence]) cache.trim();
    return results;
  },
};
