import { Option, type Command } from 'commander';
import { formatChance, formatCount, formatInterval, formatNumber, formatShare, plural } from '../../core/base/format';
import { confusionMatrix, describeRowVerdict, ROW_FILTERS, PREDICTION_SORTS } from '../../protocol/predictions';
import type { ConfusionCell, PredictionQuery, PredictionRow, PredictionSummary } from '../../protocol/types';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../common/options';
import { alignColumns, print, printJson } from '../common/output';

const PREVIEW_CHARACTERS = 50;

type Options = CorpusOptions & PredictionQuery & { limit: number; matrix?: boolean; json?: boolean };

const COLUMNS: { title: string; numeric?: boolean; cell(row: PredictionRow): string | undefined }[] = [
  { title: 'id', cell: ({ id }) => id },
  { title: 'predicted', cell: ({ label }) => label },
  { title: 'was', cell: ({ earlierLabel }) => earlierLabel },
  { title: 'mark', cell: describeRowVerdict },
  {
    title: '~wrong',
    numeric: true,
    cell: ({ failureChance }) => (failureChance === undefined ? '' : formatChance(failureChance)),
  },
  {
    title: 'confidence',
    numeric: true,
    cell: ({ confidence }) => (confidence === undefined ? '' : formatChance(confidence)),
  },
  { title: 'similarity', numeric: true, cell: ({ similarity }) => similarity && formatNumber(similarity.mean) },
  { title: 'relevant', numeric: true, cell: ({ relevant }) => relevant?.length.toString() },
  { title: 'input', cell: ({ preview }) => preview.slice(0, PREVIEW_CHARACTERS) },
];

function printRows(rows: readonly PredictionRow[], total: number): void {
  const columns = COLUMNS.filter(({ cell }) => rows.some((row) => cell(row)));
  const cells = rows.map((row) => columns.map(({ cell }) => cell(row) ?? ''));
  if (rows.length > 0)
    print(alignColumns([columns.map(({ title }) => title), ...cells], (column) => columns[column].numeric ?? false));
  print(`${formatCount(rows.length)} of ${plural(total, 'prediction')}.`);
}

function printMatrix({ labels, confusions, classAccuracy }: PredictionSummary): void {
  const { predicted, rows, hidden } = confusionMatrix(labels, confusions);
  const accuracyOf = new Map<string | undefined, string>(
    classAccuracy.map(({ label, accuracy }) => [label, `~${formatInterval(accuracy, formatShare)}`]),
  );
  function table(title: string, textOf: (cell: ConfusionCell) => string, last: typeof accuracyOf): void {
    const header = [
      'true \\ predicted',
      ...predicted.map((_, column) => `(${column + 1})`),
      last.size > 0 ? 'accuracy' : '',
    ];
    const lines = rows.map(({ actual, cells }, row) => [
      row < predicted.length ? `(${row + 1}) ${actual}` : (actual ?? 'not given'),
      ...cells.map((cell) => (cell && textOf(cell)) || '.'),
      last.get(actual) ?? '',
    ]);
    print(`${title}\n${alignColumns([header, ...lines], (column) => column > 0 && column <= predicted.length)}\n`);
  }
  table('Confirmed', ({ confirmed }) => (confirmed > 0 ? formatCount(confirmed) : ''), new Map());
  table('Estimated, among all predictions', ({ estimated }) => `~${formatCount(estimated)}`, accuracyOf);
  if (hidden > 0) print(`Left out as the least confused: ${plural(hidden, 'label')}. --json has them all.`);
}

function printTotals({ accuracy, coverage }: PredictionSummary): void {
  const { total, pass, fail, inferredPass, inferredFail } = coverage;
  print(
    `Marked: ${formatCount(pass)} right, ${formatCount(fail)} wrong. Inferred: ~${formatCount(inferredPass)} right, ` +
      `~${formatCount(inferredFail)} wrong. Covered: ${formatShare((pass + fail + inferredPass + inferredFail) / total)}.`,
  );
  print(`Estimated accuracy: ${formatInterval(accuracy, formatShare)}`);
}

async function predictions(folder: string, options: Options): Promise<void> {
  const { sort, reverse, search, predicted, actual, only, limit } = options;
  const engine = await openEngine(folder, options, 'predictions');
  const summary = engine.predictionSummary();
  for (const label of [predicted, actual]) if (label !== undefined) engine.checkLabel({ label });
  const query = { sort, reverse, search, predicted, actual, only };
  const { rows, total } = engine.predictionRows({ query, offset: 0, count: limit });
  if (options.json) return printJson({ ...summary, total, rows });
  if (options.matrix) printMatrix(summary);
  else printRows(rows, total);
  printTotals(summary);
}

export function predictionsCommand(program: Command): void {
  corpusCommand(program, 'predictions', "list a classifier's predictions, or show its confusion matrix")
    .addOption(new Option('--sort <order>', 'what comes first').choices(PREDICTION_SORTS).default('priority'))
    .option('--reverse', 'turn the order round')
    .option('--search <text>', 'only those with this in the id or the text')
    .option('--predicted <label>', 'only those predicted as this')
    .option('--actual <label>', 'only those whose true label is this, or may well be')
    .addOption(new Option('--only <kind>', 'only those of this kind').choices(ROW_FILTERS))
    .option('--limit <count>', 'how many rows', wholeNumber, 20)
    .option('--matrix', 'show the confusion matrix and the accuracy per class')
    .option('--json', 'print the rows, the matrix and the estimates as JSON')
    .addHelpText(
      'after',
      examples('carial predictions corpus --sort confidence --limit 50', 'carial predictions corpus --matrix'),
    )
    .action(predictions);
}
