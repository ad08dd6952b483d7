import { InvalidArgumentError, Option, type Command } from 'commander';
import { countFunctions, countLines, type FileCoverage } from '../../core/coverage/coverage';
import { READERS } from '../../core/coverage/readers';
import { plural } from '../../core/format';
import { readCoverage, type CoverageOptions } from '../../node/coverage';
import { examples } from '../options';
import { print, printJson, say } from '../output';

type Pair = [string, string];

/** Collects an option that is given several times, each as `NAME=VALUE`. */
export function addPair(text: string, pairs: Pair[] = []): Pair[] {
  const equals = text.indexOf('=');
  if (equals < 0) throw new InvalidArgumentError('It must have two parts, joined by "=".');
  return [...pairs, [text.slice(0, equals), text.slice(equals + 1)]];
}

export const mapOption = (): Option =>
  new Option('--map <from=to>', 'replace the start of paths from another machine (repeatable)').argParser(addPair);

async function inspect(file: string, options: CoverageOptions & { json?: boolean }): Promise<void> {
  const { format, files, hasFunctions, tests, warnings } = await readCoverage(file, options);
  for (const warning of warnings) say(`warning: ${warning}`);
  const countsOf = (covered: FileCoverage[]): { coveredLines: number; coveredFunctions: number | null } => ({
    coveredLines: countLines(covered),
    coveredFunctions: hasFunctions ? countFunctions(covered) : null,
  });
  const total = countsOf([...files.values()]);
  const byFile = [...files].map(([path, covered]) => ({ path, ...countsOf([covered]) }));
  const byTest = [...tests].map(([name, covered]) => ({ name, ...countsOf([...covered.values()]) }));
  if (options.json) return printJson({ format, ...total, files: byFile, ...(options.byTest && { tests: byTest }) });

  const functions =
    total.coveredFunctions === null ? 'no data on functions' : plural(total.coveredFunctions, 'covered function');
  print(`${READERS[format].title}: ${plural(total.coveredLines, 'covered line')}, ${functions}`);
  const row = (...cells: unknown[]): void =>
    print(`${`${cells[0]}`.padStart(7)} ${`${cells[1] ?? '-'}`.padStart(10)}  ${cells[2]}`);
  row('lines', 'functions', 'file');
  for (const { coveredLines, coveredFunctions, path } of byFile) row(coveredLines, coveredFunctions, path);
  if (!options.byTest) return;
  if (byTest.length === 0) return say('The file names no tests.');
  row('lines', 'functions', 'test');
  for (const { coveredLines, coveredFunctions, name } of byTest) row(coveredLines, coveredFunctions, name);
}

export function inspectCommand(program: Command): void {
  const titles = Object.values(READERS).map(({ title }) => title);
  program
    .command('inspect')
    .description('show what is read from a coverage file')
    .argument('<file>', `one of: ${titles.join(', ')}`)
    .addOption(mapOption())
    .option('--root <folder>', 'show paths under this folder as relative to it')
    .option('--by-test', 'also show what each named test covered')
    .option('--json', 'write JSON')
    .addHelpText('after', examples('carial inspect lcov.info', 'carial inspect v8.json --map /ci/project=. --json'))
    .action(inspect);
}
