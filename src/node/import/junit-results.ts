import { stripVTControlCharacters } from 'node:util';
import { getOrAdd, groupBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { textAttribute, visitXml, xmlRootOf, type XmlElement } from '../../core/coverage/xml';

export interface TestCase {
  /** The suites around it, outermost first. */
  suites: string[];
  className: string;
  name: string;
  outcome: 'passed' | 'failure' | 'error' | 'skipped';
  /** It failed, and passed when it was run again. */
  isFlaky?: boolean;
  /** Why it failed, in one line. */
  message: string;
  /** The text of its failure, and what it printed. */
  output: string[];
}

type Outcome = TestCase['outcome'];

/** A test, or a suite, which can also fail as a whole. */
interface Entry {
  test: TestCase;
  depth: number;
  /** All that its attributes and children say. */
  signs: Set<Outcome | 'expected failure'>;
  tag: string;
  /** A suite whose counters say that something failed, and that has no test to show for it. */
  countsFailures: boolean;
}

/** Child elements, and values of `status` and `result`, in lower case. */
const WORDS: [Outcome, RegExp][] = [
  ['failure', /^(fail|failed|failure|rerunfailure)$/],
  ['error', /^(error|errored|broken|crashed|timeout|timedout|interrupted|rerunerror)$/],
  ['skipped', /^(skip|skipped|ignored|disabled|notrun|notexecuted|suppressed|filtered|pending|untested|cancell?ed)$/],
];
const outcomeOf = (word = ''): Outcome | undefined =>
  WORDS.find(([, words]) => words.test(word.toLowerCase().replace(/[\s_-]/g, '')))?.[0];

/** CTest writes these as skipped, though it counts them as failed. */
const COULD_NOT_START = /^(Unable to find executable|Required Files Missing|Fixture dependency failed)/;

const SHOWN = new Set(['failure', 'error', 'system-out', 'system-err']);

const firstLine = (text = ''): string => stripVTControlCharacters(text).trim().split('\n', 1)[0];

function readChild({ test, signs }: Entry, { name, attributes: { type, message = '' } }: XmlElement): void {
  if (/^flaky(Failure|Error)$/.test(name)) test.isFlaky = true;
  const outcome = name === 'skipped' && COULD_NOT_START.test(message) ? 'error' : outcomeOf(name);
  if (outcome === undefined) return;
  signs.add(outcome);
  if (outcome !== 'skipped') test.message ||= firstLine(message);
  // Node's tests that are still to do, and Catch2's that may fail, have both a skip and a failure.
  else if (type === 'todo' || message.includes('!mayfail')) signs.add('expected failure');
}

/** A test can be skipped and still fail: before the skip, in a subtest, or while it is cleaned up. */
function settle({ test, signs, tag, countsFailures }: Entry): TestCase[] {
  if (signs.has('expected failure')) signs.delete('failure');
  if (countsFailures) signs.add('error');
  const outcome = (['failure', 'error', 'skipped'] as const).find((one) => signs.has(one)) ?? 'passed';
  return tag !== 'testcase' && outcome !== 'failure' && outcome !== 'error' ? [] : [{ ...test, outcome }];
}

/**
 * One entry for each `<testcase>`, and for each suite that failed outside its tests, as one that cannot be loaded does.
 * A suite's counters often disagree with its tests, and so count only if it has none.
 */
export function parseJUnit(file: string, text: string): TestCase[] {
  if (!/\S/.test(text)) throw new InputError('is empty', { file });
  if (text.slice(0, 100).includes('\0')) {
    throw new InputError('is not UTF-8 text. Name its encoding, such as utf-16le (--encoding NAME)', { file });
  }
  if (!xmlRootOf(text)?.startsWith('testsuite')) {
    throw new InputError('is not JUnit XML: its root is not <testsuites> or <testsuite>', { file });
  }
  const entries: Entry[] = [];
  const open: Entry[] = [];
  /** The entry whose child is being read. Surefire nests the output of earlier attempts one level further down. */
  let parent: Entry | undefined;

  function enter(element: XmlElement): void {
    const { name, attributes, depth } = element;
    const isSuite = name !== 'testcase';
    const suites = open.filter(({ tag, test }) => tag === 'testsuite' && test.name).map(({ test }) => test.name);
    const own = isSuite ? (attributes.name?.trim() ?? '') : textAttribute(element, 'name', file);
    const said = isSuite ? [] : [attributes.status, attributes.result, attributes.ignored === 'true' ? 'ignored' : ''];
    const entry: Entry = {
      test: { suites, className: attributes.classname ?? '', name: own, outcome: 'passed', message: '', output: [] },
      depth,
      signs: new Set(said.flatMap((word) => outcomeOf(word) ?? [])),
      tag: name,
      countsFailures: isSuite && (Number(attributes.failures) > 0 || Number(attributes.errors) > 0),
    };
    if (open.length > 0) open.at(-1)!.countsFailures = false;
    open.push(entry);
    entries.push(entry);
  }
  visitXml(
    { file, text },
    {
      element(element) {
        while (open.length > 0 && open.at(-1)!.depth >= element.depth) open.pop();
        parent = open.at(-1)?.depth === element.depth - 1 ? open.at(-1) : undefined;
        if (/^test(suites?|case)$/.test(element.name)) enter(element);
        else if (parent) readChild(parent, element);
      },
      text(tag, content) {
        if (!parent || !SHOWN.has(tag) || !content.trim()) return;
        parent.test.output.push(stripVTControlCharacters(content).trim());
        if (tag === 'failure' || tag === 'error') parent.test.message ||= firstLine(content);
      },
    },
  );
  return entries.flatMap(settle);
}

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
