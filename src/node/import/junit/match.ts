import { getOrAdd, groupBy } from '../../../core/collections';
import type { TestCase } from './results';

/** `tests/test_a.py::Suite::test_b` and `tests.test_a.Suite.test_b` have the same steps. */
function stepsOf(name: string): string[] {
  const [, path, parameters] = /^([^[]*)(.*)$/s.exec(name)!;
  const steps = path.replace(/^__main__\.|\.py(?=::)|\(\)$/g, '').split(/::|[./\\#]/);
  return [...steps.slice(0, -1), steps.at(-1) + parameters].filter(Boolean);
}

/** From exact to loose. LCOV allows only word characters in a test's name. */
const SPELLINGS: ((steps: string[]) => string)[] = [
  (steps) => steps.join('.'),
  (steps) =>
    steps
      .join('_')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '_')
      .replace(/^_|_$/g, ''),
];

const endingsOf = (steps: string[]): string[][] => steps.map((_, start) => steps.slice(start));

/** The ways to name a test, fullest first. coverage.py's own contexts leave out a test's parameters. */
function namesOf({ suites, className, name }: TestCase): string[][] {
  return [...new Set([name, name.replace(/\[.*\]$/s, '')])].flatMap((own) => [
    [...stepsOf(className), ...stepsOf(own)],
    ...(suites.length > 0 ? [[...suites, ...stepsOf(own)]] : []),
  ]);
}

/**
 * The name under which each test's coverage was recorded. Tools give more or less of a test's path, so either name may
 * be the ending of the other. A name that fits different tests equally well goes to none.
 */
export function matchTests(tests: readonly TestCase[], recorded: readonly string[]): Map<TestCase, string> {
  const indexes = SPELLINGS.map((spell) => {
    const byEnding = new Map<string, string[]>();
    for (const name of recorded) {
      for (const ending of endingsOf(stepsOf(name))) getOrAdd(byEnding, spell(ending), () => []).push(name);
    }
    return { spell, byEnding, whole: groupBy(recorded, (name) => spell(stepsOf(name))) };
  });
  const claims = tests.flatMap((test) => {
    const options = indexes.flatMap(({ spell, whole, byEnding }) =>
      namesOf(test).flatMap((steps) => [
        whole.get(spell(steps)),
        byEnding.get(spell(steps)),
        ...endingsOf(steps).map((ending) => whole.get(spell(ending))),
      ]),
    );
    const found = options.find(Boolean);
    return found?.length === 1 ? [{ test, name: found[0] }] : [];
  });
  const identity = ({ suites, className, name }: TestCase): string => [...suites, className, name.split('[')[0]].join();
  const fair = [...groupBy(claims, ({ name }) => name).values()].filter(
    (rivals) => new Set(rivals.map(({ test }) => identity(test))).size === 1,
  );
  return new Map(fair.flat().map(({ test, name }) => [test, name]));
}
