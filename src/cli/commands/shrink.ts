import type { Command } from 'commander';
import { plural } from '../../core/format';
import { MOST_RUNS, shrinkInput } from '../../node/debug/shrink-input';
import { sideOf } from '../../node/engine/find-execution';
import { writeWhole } from '../../node/files';
import { interruptible } from '../interrupt';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { refuseCorpusFile } from '../out-file';
import { print, say, terminalTask } from '../output';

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
