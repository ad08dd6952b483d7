import { getOrAdd, groupBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { toProfile, type CoveredFiles } from '../../core/coverage/coverage';
import { CoverageLoader, type CoverageOptions } from '../coverage/loader';
import { readReportText } from '../files/read';
import { matchTests, parseJUnit, type TestCase } from './junit-results';
import { listFiles, type NamedFile } from './list-files';
import type { Draft, DraftExecution, Notes, SourceKind } from './table/draft';

/** Each is a file, a folder or a glob. */
export interface JUnitSource extends CoverageOptions {
  junit: string[];
  coverage?: string;
  encoding?: string;
}

async function readCases({ junit, out, encoding }: JUnitSource & { out: string }, notes: Notes): Promise<TestCase[]> {
  const cases: TestCase[] = [];
  for (const source of junit) {
    const files = await listFiles(source, out);
    const isReport = ({ name }: NamedFile): boolean => files.length === 1 || /\.xml(\.gz)?$/i.test(name);
    notes.list(
      'Left out as not XML',
      'file',
      files.filter((one) => !isReport(one)).map(({ name }) => name),
    );
    for (const { name, file } of files.filter(isReport)) {
      const text = await readReportText(file, encoding);
      if (text.includes('\ufffd')) {
        notes.add(
          `Bytes of ${name} that are no text show as \ufffd. If it has another encoding, name it (--encoding NAME)`,
        );
      }
      for (const test of parseJUnit(file, text)) {
        // A suite that failed as a whole may have no name.
        if (!test.className) test.name ||= name;
        // pytest reports a test again if its teardown raises.
        const last = cases.at(-1);
        const isTeardown = test.outcome === 'error' && last?.outcome === 'failure' && titleOf(last) === titleOf(test);
        if (isTeardown) last.output.push(...test.output);
        else cases.push(test);
      }
    }
  }
  return cases;
}

/** Jest repeats the name as the class, and Node calls every class "test". */
function titleOf({ suites, className, name }: TestCase): string {
  if (className === 'test' || className === '') return [...suites, name].join(' > ');
  return name.includes(className) ? name.trim() : `${className}.${name}`;
}

function idsOf(cases: TestCase[]): Map<TestCase, string> {
  const ids = new Map<TestCase, string>();
  for (const [title, namesakes] of groupBy(cases, titleOf)) {
    namesakes.forEach((test, i) => ids.set(test, i === 0 ? title : `${title} #${i + 1}`));
  }
  return ids;
}

/** Coverage by the names inside each report, or by the report's own name if it has none. */
async function readByTest(
  files: NamedFile[],
  options: CoverageOptions,
  notes: Notes,
): Promise<Map<string, CoveredFiles[]>> {
  const loader = new CoverageLoader({ ...options, byTest: true });
  const recorded = new Map<string, CoveredFiles[]>();
  for (const { name, file } of files) {
    const coverage = await loader.read(file);
    for (const warning of coverage.warnings) notes.add(warning);
    if (coverage.tests.size === 0 && files.length === 1) {
      const advice = 'LCOV needs TN: records, and coverage.py needs contexts and "coverage json --show-contexts"';
      throw new InputError(`does not say which test ran which line. ${advice}`, { file });
    }
    const own = name.replace(/(\.gcov\.json)?(\.\w+)$/, '');
    for (const [test, covered] of coverage.tests.size > 0 ? coverage.tests : [[own, coverage.files] as const]) {
      getOrAdd(recorded, test, () => []).push(covered);
    }
  }
  return recorded;
}

async function fromJUnit(source: JUnitSource & { out: string }, notes: Notes): Promise<Draft> {
  const cases = await readCases(source, notes);
  const ran = cases.filter(({ outcome }) => outcome !== 'skipped');
  if (ran.length === 0) throw new InputError('holds no test that ran', { file: source.junit[0] });
  notes.list('Left out as skipped', 'test', cases.filter(({ outcome }) => outcome === 'skipped').map(titleOf));
  notes.list(
    'Passed only when run again',
    'test',
    ran.filter(({ outcome, isFlaky }) => isFlaky && outcome === 'passed').map(titleOf),
  );
  const ids = idsOf(ran);
  const recorded =
    source.coverage === undefined
      ? undefined
      : await readByTest(await listFiles(source.coverage, source.out), source, notes);
  const matched = matchTests(ran, [...(recorded?.keys() ?? [])]);
  if (recorded && matched.size === 0) {
    const cause = `names none of the tests: compare "${[...recorded.keys()][0]}" with "${ids.get(ran[0])}"`;
    throw new InputError(cause, { file: source.coverage! });
  }
  if (recorded)
    notes.list('Without coverage of its own', 'test', ran.filter((test) => !matched.has(test)).map(titleOf));

  function* executions(): Generator<DraftExecution> {
    for (const test of ran) {
      const id = ids.get(test)!;
      const knownFailure = test.outcome === 'passed' ? undefined : test.message || 'the test failed';
      const outputText = [knownFailure ? `Failed: ${knownFailure}` : 'Passed', ...test.output].join('\n\n');
      const reports = matched.has(test) ? recorded!.get(matched.get(test)!)!.map((files) => ({ files })) : undefined;
      yield { record: { id, inputText: id, outputText, knownFailure, profile: reports && toProfile(...reports) } };
    }
  }
  return { executions: executions() };
}

export const junitSource: SourceKind<JUnitSource> = {
  label: 'JUnit XML',
  detail: 'Test results, with the coverage of each test',
  main: { key: 'junit', label: 'Choose the JUnit XML file', kind: 'file', many: true },
  others: [
    { key: 'coverage', label: 'Coverage file that names its tests', kind: 'file' },
    { key: 'coverage', label: 'Folder of coverage files', kind: 'folder' },
  ],
  isEncoded: true,
  read: fromJUnit,
};
