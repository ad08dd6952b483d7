import type { Command } from 'commander';
import { plural } from '../../core/base/format';
import { DEFAULT_FIXTURES, writeFixtures } from '../../node/debug/fixtures';
import { MOST_RUNS, shrinkInput } from '../../node/debug/shrink-input';
import { writeWhole } from '../../node/files/files';
import { sideOf } from '../../node/store/views';
import { describeLeftOut } from '../../protocol/report';
import {
  corpusCommand,
  examples,
  openEngine,
  positiveNumber,
  refuseCorpusFile,
  type CorpusOptions,
} from '../common/options';
import { interruptible, print, say, terminalTask } from '../common/output';
import { REGION_HELP, regionNamed } from '../common/regions';

async function shrink(folder: string, id: string, options: CorpusOptions & { out?: string }): Promise<void> {
  refuseCorpusFile(folder, options, '--out', options.out);
  const engine = await openEngine(folder, options);
  const { input, isMinimal } = await interruptible((signal) => shrinkInput(engine, id, terminalTask(signal)));
  const limit = isMinimal ? '' : `, stopping at the limit of ${MOST_RUNS} runs`;
  say(`Shrank it from ${plural(sideOf(engine.corpus, id, 'input').bytes, 'byte')} to ${input.length}${limit}.`);
  if (options.out !== undefined) await writeWhole(options.out, input);
  else if (process.stdout.isTTY) print(input.toString());
  else process.stdout.write(input);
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
  const engine = await openEngine(folder, options);
  const region = regionNamed(engine, options.region);
  const exported = await interruptible((signal) =>
    writeFixtures(engine, region, { folder: out, count, shrink }, terminalTask(signal)),
  );
  say(`Wrote ${plural(exported.written, 'fixture')} to ${out}.${describeLeftOut(exported)}`);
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
