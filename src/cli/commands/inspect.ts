import { InvalidArgumentError, Option, type Command } from 'commander';
import { plural } from '../../core/base/format';
import { jobs } from '../../node/engine/jobs';
import type { JobParamsOf, Jobs, ResultOf } from '../../node/engine/protocol';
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

type Options = Omit<JobParamsOf<'inspectCoverage'>, 'file'> & { json?: boolean; byFile?: boolean };

function printRows(heading: string, rows: ResultOf<Jobs['inspectCoverage']>['files']): void {
  const row = (lines: unknown, functions: unknown, name: string): void =>
    print(`${`${lines}`.padStart(7)} ${`${functions ?? '-'}`.padStart(10)}  ${name}`);
  row('lines', 'functions', heading);
  for (const { coveredLines, coveredFunctions, name } of rows) row(coveredLines, coveredFunctions, name);
}

async function inspect(file: string, { json, byFile, ...options }: Options): Promise<void> {
  const { format, title, total, files, tests, warnings } = await jobs.inspectCoverage({ ...options, file });
  for (const warning of warnings) say(`warning: ${warning}`);
  if (json) return printJson({ format, ...total, files: byFile && files, tests: options.byTest && tests });

  const { coveredLines, coveredFunctions } = total;
  const functions = coveredFunctions === null ? 'no data on functions' : plural(coveredFunctions, 'covered function');
  print(`${title}: ${plural(coveredLines, 'covered line')}, ${functions}`);
  printRows('file', byFile ? files : files.slice(0, FILES_SHOWN));
  if (!byFile && files.length > FILES_SHOWN) say(`Add --by-file to list all ${plural(files.length, 'file')}.`);
  if (tests.length > 0) printRows('test', tests);
  else if (options.byTest) say('The file names no tests.');
}

export async function inspectCommand(program: Command): Promise<void> {
  const titles = await jobs.coverageFormats();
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
