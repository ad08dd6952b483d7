import { InvalidArgumentError, Option, type Command } from 'commander';
import path from 'node:path';
import { LINKAGES } from '../../core/analysis/tree/linkages';
import { lookUp } from '../../core/base/errors';
import { formatCount, formatNumber, formatShare, plural } from '../../core/base/format';
import { PROFILE_KINDS } from '../../core/corpus/profile-key';
import { SCORED_BUDGET } from '../../core/simulate/scores';
import { simulate, type Simulation, type SimulationOptions } from '../../core/simulate/simulate';
import { STRATEGIES } from '../../core/strategies';
import { chartsOf } from '../../node/charts/simulation';
import { readTruth } from '../../node/engine/simulate';
import { writeWhole } from '../../node/files/files';
import { openCorpus } from '../../node/store/open-corpus';
import { readSettings } from '../../node/store/settings-file';
import { examples, wholeNumber } from '../common/options';
import { alignColumns, print, printJson, say, terminalTask } from '../common/output';

interface Options extends Omit<SimulationOptions, 'strategies'> {
  truth: string;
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

function printSummary({ executions, trueRisk, trueAccuracy, seeds, costShares, strategies }: Simulation): void {
  const at = costShares.indexOf(SCORED_BUDGET);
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
  print(`Means over ${plural(seeds, 'seed')}, for the first ${formatShare(SCORED_BUDGET)} of the review cost:\n`);
  print(alignColumns(rows, (column) => column > 0));
}

async function run(folder: string, { truth: truthFile, strategy, json, out, ...options }: Options): Promise<void> {
  // Mistakes in the command are reported before a large corpus is read.
  for (const name of strategy ?? []) lookUp(STRATEGIES, name, 'strategy');
  const task = terminalTask();
  const settings = await readSettings(folder);
  const corpus = await openCorpus(folder, { settings }, task);
  const truth = await readTruth(truthFile, corpus, settings);
  const simulation = simulate(corpus, settings, truth, { ...options, ...task, strategies: strategy });
  if (json) printJson(simulation);
  else printSummary(simulation);
  if (out === undefined) return;
  const files = { 'simulation.json': `${JSON.stringify(simulation)}\n`, ...chartsOf(simulation) };
  for (const [name, text] of Object.entries(files)) await writeWhole(path.join(out, name), text);
  say(`Wrote ${Object.keys(files).join(', ')} to ${out}`);
}

export function simulateCommand(program: Command): void {
  program
    .command('simulate')
    .description('compare strategies on a corpus whose true verdicts are known')
    .argument('<corpus>', 'the corpus folder. Its reviews are neither read nor changed')
    .requiredOption('--truth <file>', 'an answer for every execution, a JSON object a line')
    .option('--strategy <names>', 'comma-separated (default: all that suit the corpus)', nameList)
    .option('--seeds <count>', 'how many reviews to average', seedCount, 5)
    .option('--noisy', 'the reviewer passes 5% of failures, and fails 0.25% of passes with a known symptom')
    .option('--overhead', 'every review costs the median cost more')
    .option('--quick', 'stop at 10% of the cost, and leave out the debugging phase')
    .addOption(new Option('--linkage <name>', "the cluster tree's linkage").choices(Object.keys(LINKAGES)))
    .addOption(new Option('--profile <kind>', 'what the cluster tree compares').choices(PROFILE_KINDS))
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
