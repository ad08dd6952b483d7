import type { Command } from 'commander';
import { plural } from '../../core/format';
import { DEFAULT_FIXTURES, writeFixtures } from '../../node/debug/fixtures';
import { corpusCommand, examples, openEngine, wholeNumber, type CorpusOptions } from '../options';
import { say, terminalTask } from '../output';
import { REGION_HELP, regionNamed } from '../regions';

type Options = CorpusOptions & { region: string; out: string; count: number; shrink?: boolean };

async function fixtures(folder: string, options: Options): Promise<void> {
  const { out, count, shrink } = options;
  const engine = await openEngine(folder, options);
  const written = await writeFixtures(
    engine,
    regionNamed(engine, options.region),
    { folder: out, count, shrink },
    terminalTask(),
  );
  say(`Wrote ${plural(written, 'fixture')} to ${out}`);
}

export function fixturesCommand(program: Command): void {
  corpusCommand(program, 'fixtures', "export a region's smallest failures for regression tests")
    .requiredOption('--region <region>', REGION_HELP)
    .requiredOption('--out <folder>', 'a new or empty folder')
    .option('--count <number>', 'how many', wholeNumber, DEFAULT_FIXTURES)
    .option('--shrink', 'shrink each input first')
    .addHelpText('after', examples('carial fixtures corpus --region 1 --out test/relative-links --shrink'))
    .action(fixtures);
}
