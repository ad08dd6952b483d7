import { Option, type Command } from 'commander';
import { InputError } from '../../core/errors';
import { regionName } from '../../core/format';
import { editsApi } from '../../node/engine/api/edits';
import type { Engine } from '../../node/engine/engine';
import { findExecution } from '../../node/engine/find-execution';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';
import { REGION_HELP, regionNamed } from '../regions';

type Options = CorpusOptions & { region?: string; crash?: string; reason?: string; withdraw?: boolean };

function causeOf({ corpus }: Engine, id: string): string {
  const { cause } = findExecution(corpus, id);
  if (cause === undefined) throw new InputError(`"${id}" did not crash`);
  return cause;
}

async function accept(folder: string, options: Options): Promise<void> {
  const { region, crash, reason, withdraw } = options;
  if (region === undefined && crash === undefined)
    throw new InputError('name a region with --region or a crash group with --crash');
  if (reason === undefined && !withdraw) throw new InputError('an acceptance needs a --reason');
  const engine = await openEngine(folder, options);
  const subject =
    region === undefined ? { cause: causeOf(engine, crash!) } : { symptoms: regionNamed(engine, region).symptoms };
  editsApi.accept(engine, { ...subject, reason });
  say(`${withdraw ? 'Withdrew the acceptance of' : 'Accepted'} "${subject.cause ?? regionName(subject.symptoms)}".`);
}

export function acceptCommand(program: Command): void {
  corpusCommand(program, 'accept', 'accept a region or a crash group: it stays in reports and leaves the gate')
    .addOption(new Option('--region <region>', REGION_HELP).conflicts('crash'))
    .option('--crash <id>', 'any execution in the crash group')
    .addOption(new Option('--reason <text>', 'why it is accepted').conflicts('withdraw'))
    .option('--withdraw', 'withdraw the acceptance')
    .addHelpText('after', examples('carial accept corpus --region "link is relative" --reason "readers resolve it"'))
    .action(accept);
}
