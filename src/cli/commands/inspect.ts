import { InvalidArgumentError, Option, type Command } from 'commander';
import { plural } from '../../core/base/format';
import { countFunctions, countLines, type FileCoverage } from '../../core/coverage/coverage';
import { READERS } from '../../core/coverage/parse';
import { readCoverage, type CoverageOptions } from '../../node/coverage/loader';
import { examples } from '../common/options';
import { print, printJson, say } from '../common/output';

type Pair = [string, string];

/** Collects an option that is given several times, each as `NAME=VALUE`. */
export function addPair(text: string, pairs: Pair[] = []): Pair[] {
  const equals = text.indexOf('=');
  if (equals < 0) throw new InvalidArgumentError('It must have two parts, joined by "=".');
  return [...pairs, [text.slice(0, equals), text.slice(equals + 1)]];
}

export const mapOption = (): Option =>
  new Option('--map <from=to>', 'replace the start of paths from another machine (repeatable)').argParser(addPair);

const FILES_SHOWN = 50;

interface Counts {
  coveredLines: number;
  coveredFunctions: number | null;
}

function printRows(heading: string, rows: (Counts & { name: string })[]): void {
  const row = (lines: unknown, functions: unknown, name: string): void =>
    print(`${`${lines}`.padStart(7)} ${`${functions ?? '-'}`.padStart(10)}  ${name}`);
  row('lines', 'functions', heading);
  for (const { coveredLines, coveredFunctions, name } of rows) row(coveredLines, coveredFunctions, name);
}

async function inspect(file: string, options: CoverageOptions & { json?: boolean; byFile?: boolean }): Promise<void> {
  const { format, files, hasFunctions, tests, warnings } = await readCoverage(file, options);
  for (const warning of warnings) say(`warning: ${warning}`);
  const countsOf = (covered: FileCoverage[]): Counts => ({
    coveredLines: countLines(covered),
    coveredFunctions: hasFunctions ? countFunctions(covered) : null,
  });
  const total = countsOf([...files.values()]);
  const listed = [...files.keys()].slice(0, options.byFile ? undefined : FILES_SHOWN);
  const byFile = listed.map((name) => ({ name, ...countsOf([files.get(name)!]) }));
  const byTest = [...tests].map(([name, covered]) => ({ name, ...countsOf([...covered.values()]) }));
  if (options.json) {
    return printJson({ format, ...total, files: options.byFile && byFile, tests: options.byTest && byTest });
  }

  const { coveredLines, coveredFunctions } = total;
  const functions = coveredFunctions === null ? 'no data on functions' : plural(coveredFunctions, 'covered function');
  print(`${READERS[format].title}: ${plural(coveredLines, 'covered line')}, ${functions}`);
  printRows('file', byFile);
  if (files.size > listed.length) say(`Add --by-file to list all ${plural(files.size, 'file')}.`);
  if (byTest.length > 0) printRows('test', byTest);
  else if (options.byTest) say('The file names no tests.');
}

export function inspectCommand(program: Command): void {
  const titles = Object.values(READERS).map(({ title }) => title);
  program
    .command('inspect')
    .description('show what is read from a coverage file')
    .argument('<file>', `one of: ${titles.join(', ')}`)
    .addOption(mapOption())
    .option('--root <folder>', 'show paths under this folder as relative to it')
    .option('--by-file', `list every source file (default: the first ${FILES_SHOWN}, and none in JSON)`)
    .option('--by-test', 'also show what each named test covered')
    .option('--json', 'write JSON')
    .addHelpText('after', examples('carial inspect lcov.info', 'carial inspect v8.json --map /ci/project=. --json'))
    .action(inspect);
}
