import { InvalidArgumentError, type Command } from 'commander';
import { range } from '../../core/base/collections';
import { splitCommand } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import { formatNumber } from '../../core/base/format';
import { binsOf, countsIn, describeBins, plottedValue, seriesOf } from '../../protocol/histogram';
import type { BehaviourTest, CheckResult } from '../../protocol/types';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../common/options';
import { alignColumns, EXIT, interruptible, print, printJson, say, terminalTask } from '../common/output';

type Options = CorpusOptions & {
  versus?: string;
  versusCorpus?: string;
  between?: [number, number];
  captured?: boolean;
  json?: boolean;
};
type Version = { title: string; result: CheckResult };

const BAR = 24;

function numberPair(text: string): [number, number] {
  const ends = text.split(',').map((end) => (end.trim() ? Number(end) : NaN));
  if (ends.length !== 2 || !(ends[0] <= ends[1]))
    throw new InvalidArgumentError('Give two rising numbers, such as 0,0.5.');
  return [ends[0], ends[1]];
}

function printTest(test: BehaviourTest, versions: Version[], between: Options['between']): void {
  print(`${test.name}: ${versions[0].result.description}`);
  for (const { title, result } of versions) {
    const lines = [result.summary, ...(result.notes ?? [])].join(' ');
    print(`  ${result.status.toUpperCase()}${versions.length > 1 ? ` (${title})` : ''}  ${lines}`);
  }
  const series = versions
    .flatMap(({ title: version, result }) =>
      seriesOf(test, result).map(({ title, members }) => ({
        title: versions.length > 1 ? `${title} (${version})` : title,
        members,
      })),
    )
    .filter(({ members }) => members.length > 0);
  if (series.length === 0) return;
  const bins = binsOf(
    test,
    versions.map(({ result }) => result),
  );
  const counts = series.map(({ members }) => countsIn(bins, members.map(plottedValue)));
  const tallest = Math.max(...counts.flat());
  const bar = (count: number): string =>
    count === 0 ? '' : `${'#'.repeat(Math.ceil((BAR * count) / tallest))} ${count}`;
  const rows = range(bins.count).map((bin) => [describeBins(bins, bin), ...counts.map((column) => bar(column[bin]))]);
  const heading = [test.transform ? 'Change' : 'Value', ...series.map(({ title }) => title)];
  print(alignColumns([heading, ...rows], (column) => column === 0).replace(/^/gm, '  '));
  for (const { title, members } of between ? series : []) {
    print(`  ${title}, from ${between![0]} to ${between![1]}:`);
    for (const one of members.filter((one) => plottedValue(one) >= between![0] && plottedValue(one) <= between![1])) {
      print(
        `    ${one.id}  ${formatNumber(one.value)}${one.after === undefined ? '' : ` -> ${formatNumber(one.after)}`}`,
      );
    }
  }
}

async function behaviour(folder: string, given: string[], options: Options): Promise<void> {
  const { versus, versusCorpus, captured } = options;
  if (versus !== undefined && (versusCorpus !== undefined || !versus.trim())) {
    throw new InputError('give either a command to --versus, or a folder to --versus-corpus');
  }
  const other = versus ? { command: splitCommand(versus) } : versusCorpus ? { corpus: versusCorpus } : undefined;
  const engine = await openEngine(folder, options, 'behaviour', 'checks');
  const views = await engine.behaviourTests({ names: given.length > 0 ? given : undefined });
  const tests = views.tests.map(({ test }) => test);
  const names = tests.map(({ name }) => name);
  const [results, others] = await interruptible(async (signal) => [
    await engine.runChecks({ names, captured }, terminalTask(signal)),
    other ? await engine.testOtherVersion({ other, names, captured }, terminalTask(signal)) : [],
  ]);
  if (options.json) printJson({ tests: results.map((result, at) => ({ ...result, other: others[at] })) });
  for (const [at, test] of options.json ? [] : tests.entries()) {
    if (at > 0) print('');
    const versions = [{ title: 'this version', result: results[at] }];
    if (other) versions.push({ title: 'other version', result: others[at] });
    printTest(test, versions, options.between);
  }
  if (tests.length === 0) say('There are no behaviour tests in carial.json.');
  const broken = [...results, ...others].find(({ status }) => status === 'error');
  if (broken) throw new InputError(`the test "${broken.name}" is in error: ${broken.summary}`);
  if (results.some(({ status }) => status !== 'passed')) process.exitCode = EXIT.failedGate;
}

export function behaviourCommand(program: Command): void {
  corpusCommand(program, 'behaviour', 'run the behaviour tests with their histograms, beside another version if given')
    .argument('[names...]', 'the tests to run (default: all)')
    .option('--versus <command>', 'another version of the program, as one quoted command')
    .option('--versus-corpus <folder>', "another model's corpus, with the same ids")
    .option('--between <low,high>', 'list the examples whose value, or change, lies in this range', numberPair)
    .option('--captured', "take the captured outputs for the program's, instead of running it")
    .option('--json', 'print the results, with every measurement, as JSON')
    .addHelpText(
      'after',
      examples(
        'carial behaviour corpus --versus "python model2.py {input}"',
        'carial behaviour corpus "space is space" --between 0,0.5',
      ),
    )
    .action(behaviour);
}
