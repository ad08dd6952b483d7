import type { Command } from 'commander';
import { signatureFor } from '../../core/checks/signatures/saved';
import { shellWord } from '../../core/shell-word';
import { editsApi } from '../../node/engine/api/edits';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';

async function undo(folder: string, options: CorpusOptions): Promise<void> {
  const engine = await openEngine(folder, options);
  const last = engine.reviewed.lastOwnEntry();
  say(`Took back ${editsApi.undoLast(engine)}.`);
  if (last?.kind === 'signature' && signatureFor(engine.reviewed, last.symptom))
    say(`It is still a check. To delete it: carial signature ${shellWord(folder)} ${shellWord(last.symptom)} --remove`);
}

export function undoCommand(program: Command): void {
  corpusCommand(program, 'undo', 'take back your last verdict or edit')
    .addHelpText('after', examples('carial undo corpus'))
    .action(undo);
}
