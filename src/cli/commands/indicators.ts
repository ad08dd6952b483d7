import { InvalidArgumentError, type Command } from 'commander';
import { compareWeightLogs } from '../../node/checks/weight-logs';
import { printIndicators } from '../checks/indicator-chart';
import { examples } from '../options';
import { EXIT, print, printJson } from '../output';

function share(text: string): number {
  if (text.trim() && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number such as 0.01.');
}

function indicators(
  files: string[],
  { json, relativeTolerance }: { json?: boolean; relativeTolerance?: number },
): void {
  const { sides, differences } = compareWeightLogs({ files, relativeTolerance });
  if (differences.length > 0) process.exitCode = EXIT.failedGate;
  if (json) return printJson({ logs: sides.map(({ title, graphs }) => ({ file: title, ...graphs[0] })), differences });
  printIndicators(sides);
  if (files.length > 1) print(differences.join('\n') || 'The indicator graphs are the same.');
}

export function indicatorsCommand(program: Command): void {
  program
    .command('indicators')
    .description('chart the indicator graphs of weight logs; exit with 1 if one differs from the first')
    .argument('<logs...>', 'files with a line {"epoch": 1, "weights": [...]} for each epoch')
    .option('--relative-tolerance <share>', 'how far two values may differ (default: 0.001)', share)
    .option('--json', 'print the graphs as JSON')
    .addHelpText('after', examples('carial indicators before.jsonl after.jsonl'))
    .action(indicators);
}
