import { InvalidArgumentError, type Command } from 'commander';
import { formatCount, formatNumber, formatShare, plural } from '../../core/base/format';
import { jobs } from '../../node/engine/jobs';
import type { JobParamsOf } from '../../node/engine/protocol';
import type { Simulation } from '../../protocol/types';
import { examples, wholeNumber, withTreeOptions } from '../common/options';
import { alignColumns, print, printJson, say, terminalTask } from '../common/output';

interface Options extends Omit<JobParamsOf<'simulate'>, 'folder' | 'strategies'> {
  strategy?: string[];
  json?: boolean;
  out?: string;
}

const MOST_SEEDS = 1000;

function seedCount(text: string): number {
  const count = wholeNumber(text);
  if (count < 1 || count > MOST_SEEDS) throw new InvalidArgumentError(`It must be from 1 to ${MOST_SEEDS}.`);
  return count;
}

const nameList = (text: string, earlier: string[] = []): string[] => [
  ...new Set([...earlier, ...text.split(',').map((name) => name.trim())]),
];

function printSummary(
  { executions, trueRisk, trueAccuracy, seeds, costShares, strategies }: Simulation,
  scoredBudget: number,
): void {
  const at = costShares.indexOf(scoredBudget);
  const ratio = (value: number | null): string => value?.toFixed(3) ?? '-';
  const forClassifier = (cell: string): string[] => (trueAccuracy === undefined ? [] : [cell]);
  const rows = [
    [
      'Strategy',
      'Risk left',
      'Error',
      'Interval holds',
      'Width',
      'Reviews',
      'Failures',
      ...forClassifier('Accuracy error'),
    ],
    ...strategies.map((result) => [
      result.name,
      ratio(result.riskLeft),
      ratio(result.error),
      formatShare(result.covered),
      ratio(result.width),
      formatCount(result.reviews[at]),
      formatCount(result.failuresFound[at]),
      ...forClassifier(result.accuracyError ? formatShare(result.accuracyError[at]) : '-'),
    ]),
  ];
  const accuracy = trueAccuracy === undefined ? '' : `, true accuracy ${formatShare(trueAccuracy)}`;
  print(`${plural(executions, 'execution')}, true risk ${formatNumber(trueRisk)}${accuracy}.`);
  print(`Means over ${plural(seeds, 'seed')}, for the first ${formatShare(scoredBudget)} of the review cost:\n`);
  print(alignColumns(rows, (column) => column > 0));
}

async function run(folder: string, { strategy, json, out, ...options }: Options): Promise<void> {
  const { simulation, scoredBudget } = await jobs.simulate(
    { ...options, folder, strategies: strategy },
    terminalTask(),
  );
  if (json) printJson(simulation);
  else printSummary(simulation, scoredBudget);
  if (out !== undefined) say(`Wrote ${(await jobs.saveSimulation({ simulation, out })).join(', ')} to ${out}`);
}

export async function simulateCommand(program: Command): Promise<void> {
  const command = program
    .command('simulate')
    .description('compare strategies on a corpus whose true verdicts are known')
    .argument('<corpus>', 'the corpus folder. Its reviews are neither read nor changed')
    .requiredOption('--truth <file>', 'an answer for every execution, a JSON object a line')
    .option('--strategy <names>', 'comma-separated (default: all that suit the corpus)', nameList)
    .option('--seeds <count>', 'how many reviews to average', seedCount, 5)
    .option('--noisy', 'the reviewer passes 5% of failures, and fails 0.25% of passes with a known symptom')
    .option('--overhead', 'every review costs the median cost more')
    .option('--quick', 'stop at 10% of the cost, and leave out the debugging phase');
  (await withTreeOptions(command))
    .option('--json', 'write every figure and curve as JSON')
    .option('--out <folder>', 'also save the JSON, and the charts as SVG')
    .addHelpText(
      'after',
      examples(
        'carial simulate corpus --truth corpus/truth.jsonl --out charts',
        'carial simulate corpus --truth corpus/truth.jsonl --strategy adaptive,random --noisy --quick',
      ),
    )
    .action(run);
}
