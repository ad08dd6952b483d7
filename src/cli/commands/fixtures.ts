import type { Command } from 'commander';
import { DEFAULT_FIXTURES, describeExport } from '../../protocol/report';
import { corpusCommand, examples, openEngine, positiveNumber, type CorpusOptions } from '../common/options';
import { interruptible, print, say, terminalTask } from '../common/output';
import { REGION_HELP, regionNamed } from '../common/regions';

async function shrink(folder: string, id: string, options: CorpusOptions & { out?: string }): Promise<void> {
  const engine = await openEngine(folder, options, 'debug');
  const file = options.out;
  const { bytes, summary } = await interruptible((signal) => engine.shrink({ id, file }, terminalTask(signal)));
  say(summary);
  if (file !== undefined) return;
  if (process.stdout.isTTY) print(Buffer.from(bytes).toString());
  else process.stdout.write(bytes);
}

export function shrinkCommand(program: Command): void {
  corpusCommand(
    program,
    'shrink',
    "cut a failure's input down while its signature still matches, or a crash's while it still crashes",
  )
    .argument('<id>', 'the execution')
    .option('--out <file>', 'write the input to this file instead of standard output')
    .addHelpText('after', examples('carial shrink corpus feeds/a.xml --out small.xml'))
    .action(shrink);
}

type Options = CorpusOptions & { region: string; out: string; count: number; shrink?: boolean };

async function fixtures(folder: string, options: Options): Promise<void> {
  const { out, count, shrink } = options;
  const engine = await openEngine(folder, options, 'debug');
  const { symptoms } = regionNamed(engine, options.region);
  const exported = await interruptible((signal) =>
    engine.exportFixtures({ symptoms, folder: out, count, shrink }, terminalTask(signal)),
  );
  say(describeExport(exported, 'fixture', out));
}

export function fixturesCommand(program: Command): void {
  corpusCommand(program, 'fixtures', "export a region's smallest failures for regression tests")
    .requiredOption('--region <region>', REGION_HELP)
    .requiredOption('--out <folder>', 'a new or empty folder')
    .option('--count <number>', 'how many', positiveNumber, DEFAULT_FIXTURES)
    .option('--shrink', 'shrink each input first')
    .addHelpText('after', examples('carial fixtures corpus --region 1 --out test/relative-links --shrink'))
    .action(fixtures);
}
