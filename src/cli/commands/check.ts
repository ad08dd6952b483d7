import { InvalidArgumentError, Option, type Command } from 'commander';
import { groupBy, sum } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { jobs } from '../../node/engine/jobs';
import { groupViolations, resultLines } from '../../protocol/checks';
import { chartsOf, describeCurve, suitsLogScale } from '../../protocol/indicators';
import type { CheckResult, ContentView, IndicatorRuns, ViolationView } from '../../protocol/types';
import {
  corpusCommand,
  examples,
  openEngine,
  positiveNumber,
  wholeNumber,
  type CorpusOptions,
} from '../common/options';
import { EXIT, interruptible, print, printJson, say, terminalTask } from '../common/output';
import { diffLines } from '../review/screen';

const BARS = '▁▂▃▄▅▆▇█';
const MOST_BARS = 50;

/** A row of bars for each run, with the runs of one indicator on one scale. */
function printIndicators(sides: readonly IndicatorRuns[]): void {
  const width = Math.max(...sides.map(({ title }) => title.length));
  for (const { indicator, curves } of chartsOf(sides)) {
    const isLog = suitsLogScale(indicator, curves);
    const step = Math.ceil(Math.max(...curves.map(({ points }) => points.length)) / MOST_BARS);
    const rows = curves.map(({ points }) =>
      points.filter((_, i) => i % step === 0).map(({ mean }) => (isLog ? Math.log(mean) : mean)),
    );
    const [low, high] = [Math.min(...rows.flat()), Math.max(...rows.flat())];
    const bar = (value: number): string => BARS[Math.round(((value - low) / (high - low || 1)) * (BARS.length - 1))];
    print(`${indicator}${isLog ? ' (log scale)' : ''}`);
    curves.forEach((curve, i) =>
      print(`  ${curve.title.padEnd(width)}  ${rows[i].map(bar).join('')}  ${describeCurve(curve)}`),
    );
  }
}

function printDiff(
  title: string,
  before: ContentView,
  after: ContentView | undefined,
  mask?: (text: string) => string,
): void {
  print(`── ${title}`);
  // These lines are safe already, and `print` would spell out their colours.
  for (const line of diffLines(before, after, mask)) process.stdout.write(`${line}\n`);
}

function printViolation(
  { id, message, input, output, comparison, indicators }: ViolationView,
  engine: LocalEngine,
): void {
  print(`${id}: ${message}`);
  if (indicators?.length) return printIndicators(indicators);
  if (comparison?.input) printDiff('The second input (-) against the input (+)', comparison.input, input);
  if (comparison)
    printDiff(`${comparison.title} (-) against the output (+)`, comparison.output, output, (text) =>
      engine.masked({ text, id }),
    );
  else if (output?.kind === 'text') print(`── Output\n${output.text}`);
}

interface Options extends CorpusOptions {
  json?: boolean;
  junit?: string;
  list?: boolean;
  show?: string;
  includeContent?: boolean;
  captured?: boolean;
  seed?: number;
  jobs?: number;
}

const asJson = ({ name, violations, headline, ...rest }: CheckResult): object => ({
  name,
  passed: rest.status === 'passed',
  violations: violations.map(({ id }) => id),
  ...rest,
  groups: groupViolations(violations).map((one) => ({
    group: one.group,
    violations: one.violations.map(({ id, message }) => ({ id, message })),
  })),
});

function tally(results: readonly CheckResult[]): string {
  const counts = [...groupBy(results, ({ status }) => status)].map(([status, all]) => `${all.length} ${status}`);
  const made = sum(results.map(({ runs }) => runs.made));
  return `${plural(results.length, 'check')}: ${counts.join(', ')}. Made ${plural(made, 'run')}.`;
}

async function check(folder: string, names: string[], options: Options): Promise<void> {
  const { json, junit, includeContent, captured, seed } = options;
  const engine = await openEngine(folder, options, 'checks');
  engine.refuseCorpusFile({ file: junit });
  const chosen = await engine.checks({ names: names.length > 0 && !options.list ? names : undefined });
  if (options.list) {
    const checks = chosen.map(({ name, kind, description }) => ({ name, kind, description }));
    return json ? printJson({ checks }) : checks.forEach(({ name, description }) => print(`${name}: ${description}`));
  }
  if (options.show !== undefined) {
    if (names.length !== 1) throw new InputError('--show needs the name of one check');
    const violation = engine.violation({ name: names[0], id: options.show });
    if (chosen[0].outdated) say(`${chosen[0].outdated} Run the check again.`);
    return json ? printJson(violation) : printViolation(violation, engine);
  }

  // A JUnit file is kept by CI, and so is the log beside it.
  const shown = (result: CheckResult): CheckResult =>
    junit === undefined ? result : engine.shareableResult({ result, includeContent });
  const results: CheckResult[] = [];
  await interruptible(async (signal) => {
    for (const { name } of chosen) {
      const request = { names: [name], batch: 'all', captured, seed, jobs: options.jobs };
      const [result] = await engine.runChecks(request, terminalTask(signal));
      if (!json) print(resultLines(shown(result)).join('\n'));
      results.push(result);
    }
  });
  if (json) printJson({ checks: results.map(shown).map(asJson) });
  if (junit !== undefined) await engine.exportJunit({ file: junit, results, includeContent });
  const { settingsFile } = engine.about();
  say(results.length > 0 ? tally(results) : `There are no checks in ${settingsFile}.`);
  const broken = results.find(({ status }) => status === 'error');
  if (broken) throw new InputError(`the check "${broken.name}" is in error: ${broken.summary}`, { file: settingsFile });
  if (results.some(({ status }) => status !== 'passed')) process.exitCode = EXIT.failedGate;
}

export function checkCommand(program: Command): void {
  corpusCommand(program, 'check', 'run the checks in carial.json; exit with 1 unless all pass, or 2 if one cannot run')
    .argument('[names...]', 'the checks to run (default: all)')
    .option('--json', 'print the results as JSON')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--include-content', 'with --junit, add the messages, which quote inputs and outputs')
    .option('--list', 'read each check back as a sentence, and run none')
    .option('--show <id>', "show both outputs of a violation from the check's last run")
    .addOption(new Option('--fresh', 'run the program for its outputs (the default)').conflicts('captured'))
    .option('--captured', "take the captured outputs for the program's, instead of running it")
    .option('--seed <number>', 'for shuffles and repeated runs (default: 1)', wholeNumber)
    .option('--jobs <number>', 'how many commands run at once (default: one for each core)', positiveNumber)
    .addHelpText(
      'after',
      examples('carial check corpus --junit checks.xml', 'carial check corpus "as version 1" --show feeds/12.xml'),
    )
    .action(check);
}

function share(text: string): number {
  if (text.trim() && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number such as 0.01.');
}

async function indicators(
  files: string[],
  { json, relativeTolerance }: { json?: boolean; relativeTolerance?: number },
): Promise<void> {
  const { sides, differences } = await jobs.compareWeightLogs({ files, relativeTolerance });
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
