import { Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { quoteSome } from '../../core/base/format';
import { jobs } from '../../node/engine/jobs';
import type { JobParamsOf } from '../../node/engine/protocol';
import { describeImport, describeReplacement, QUOTES, ROLES, type Quotes } from '../../protocol/import';
import type { PathMap } from '../../protocol/types';
import { examples, wholeNumber } from '../common/options';
import { interruptible, print, printJson, say, terminalTask } from '../common/output';
import { addPair, mapOption } from './inspect';

type Request = JobParamsOf<'importCorpus'>;
type FolderSource = Pick<Extract<Request, { outputs: string }>, 'inputs' | 'outputs' | 'coverage'>;
type TableSource = JobParamsOf<'previewTable'>;

interface Options
  extends Partial<FolderSource>, Omit<TableSource, 'table' | 'columns' | 'trainingColumns' | 'trainingReading'> {
  out: string;
  junit?: string[];
  column?: [string, string][];
  trainingColumn?: [string, string][];
  trainingEncoding?: string;
  trainingHeaderRow?: number;
  trainingQuotes?: Quotes;
  map?: PathMap;
  root: string;
  replace?: boolean;
  json?: boolean;
}

const TABLE_OPTIONS = [
  'column',
  'base',
  'headerRow',
  'quotes',
  'classes',
  'probabilities',
  'embeddings',
  'training',
  'trainingColumn',
  'trainingEmbeddings',
  'trainingEncoding',
  'trainingHeaderRow',
  'trainingQuotes',
];

/** For what a table's file cannot say of itself. */
export const withReadingOptions = (command: Command): Command =>
  command
    .option('--encoding <name>', 'such as windows-1252 (default: UTF-8, or what a byte-order mark says)')
    .option('--header-row <line>', 'the line of the column names, or 0 if there is none', wholeNumber)
    .addOption(new Option('--quotes <use>', 'whether quotes enclose cells or are part of the text').choices(QUOTES));

function sourceOf(
  table: string | undefined,
  options: Options,
): TableSource | FolderSource | Omit<Extract<Request, { junit: string[] }>, 'out'> {
  const { inputs, outputs, coverage, junit, column = [], trainingColumn = [], ...rest } = options;
  if ([table, outputs, junit].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(
      'give one source: a table, --outputs or --junit. To run a program on inputs, use "carial capture"',
    );
  }
  if (junit) return { junit, coverage, encoding: options.encoding };
  if (outputs !== undefined) return { inputs, outputs, coverage };
  if ((inputs ?? coverage) !== undefined) {
    throw new InputError('a table names its own files: use --column input-file=NAME or coverage=NAME, and --base');
  }
  if (rest.training === undefined && Object.keys(options).some((name) => name.startsWith('training'))) {
    throw new InputError('options such as --training-embeddings and --training-column need --training');
  }
  const { trainingEncoding = options.encoding, trainingHeaderRow, trainingQuotes } = options;
  return {
    ...rest,
    table: table!,
    columns: Object.fromEntries(column),
    trainingReading: { encoding: trainingEncoding, headerRow: trainingHeaderRow, quotes: trainingQuotes },
    trainingColumns: Object.fromEntries(trainingColumn),
  };
}

async function run(table: string | undefined, options: Options): Promise<void> {
  const { out, map, root, replace } = options;
  const source = sourceOf(table, options);
  const result = await interruptible(
    (signal) => jobs.importCorpus({ ...source, out, map, root, replace }, terminalTask(signal)),
    'Interrupted. The corpus is as it was.',
  );
  for (const [role, columns] of Object.entries(result.columns ?? {})) say(`${role}: ${quoteSome(columns, 5)}`);
  for (const note of result.notes) say(`note: ${note}`);
  const replacement = describeReplacement(result);
  if (replacement) say(replacement);
  if (options.json) printJson(result);
  else print(`${describeImport(result)} into ${out}`);
}

export function importCommand(program: Command): void {
  const command = program
    .command('import')
    .description("make a corpus from folders, a table, a classifier's predictions or JUnit results")
    .argument('[table]', 'a CSV or JSON Lines file with a row for each execution or prediction')
    .requiredOption('--out <corpus>', 'the corpus folder')
    .option('--replace', "replace the corpus's executions, and keep its reviews and settings")
    .option('--json', 'write the result as JSON')
    .optionsGroup('Folders and tests:')
    .option('--inputs <folder>', 'inputs: a folder or a glob')
    .addOption(
      new Option('--outputs <folder>', 'outputs, named after the inputs').conflicts([...TABLE_OPTIONS, 'encoding']),
    )
    .addOption(
      new Option('--junit <files...>', 'JUnit XML: files, folders or globs').conflicts([...TABLE_OPTIONS, 'inputs']),
    )
    .option('--coverage <path>', 'coverage files named after the inputs or tests, or one file that names its tests')
    .addOption(mapOption())
    .option('--root <folder>', 'paths under this folder become relative to it', '.')
    .optionsGroup('Tables:')
    .option('--column <kind=name>', `name a column (repeatable). Kinds: ${Object.keys(ROLES).join(', ')}`, addPair)
    .option('--base <folder>', 'where the paths in the table start (default: beside the table)');
  withReadingOptions(command)
    .optionsGroup('Predictions:')
    .option('--classes <a,b,c>', "the classes in the model's order", (text) =>
      text.split(',').map((name) => name.trim()),
    )
    .option('--probabilities <npy>', 'a .npy file with a row of probabilities for each row')
    .option('--embeddings <npy>', 'a .npy file with an embedding for each row')
    .option('--training <table>', 'what the classifier was trained on: labels, with text or embeddings')
    .option('--training-column <kind=name>', 'name its id, input, label or embedding column', addPair)
    .option('--training-embeddings <npy>', 'a .npy file with an embedding for each of its rows')
    .option('--training-encoding <name>', 'its encoding (default: that of --encoding)')
    .option('--training-header-row <line>', 'the line of its column names', wholeNumber)
    .addOption(new Option('--training-quotes <use>', 'what its quotes are for').choices(QUOTES))
    .addHelpText(
      'after',
      examples(
        'carial import --inputs feeds --outputs pages --coverage runs --out corpus',
        'carial import runs.csv --column input=Request --column output=Reply --out corpus',
        'carial import --junit results.xml --coverage coverage.json --out corpus',
        'carial import predictions.csv --embeddings test.npy --out corpus --replace',
      ),
    )
    .action(run);
}
