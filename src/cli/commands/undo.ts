import type { Command } from 'commander';
import { editsApi } from '../../node/engine/api/edits';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';

export function undoCommand(program: Command): void {
  corpusCommand(program, 'undo', 'take back your last verdict or edit')
    .addHelpText('after', examples('carial undo corpus'))
    .action(async (folder: string, options: CorpusOptions) =>
      say(`Took back ${editsApi.undoLast(await openEngine(folder, options))}.`),
    );
}
