import type { Command } from 'commander';
import { plural } from '../../core/format';
import { describeLeftOut } from '../../core/views/exported';
import { DEFAULT_FIXTURES, writeFixtures } from '../../node/debug/fixtures';
import { interruptible } from '../interrupt';
import { corpusCommand, examples, openEngine, positiveNumber, type CorpusOptions } from '../options';
import { say, terminalTask } from '../output';
import { REGION_HELP, regionNamed } from '../regions';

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
