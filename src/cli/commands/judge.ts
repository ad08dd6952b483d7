import { Argument, Option, type Command } from 'commander';
import { shellWord } from '../../core/base/command-line';
import { InputError } from '../../core/base/errors';
import { regionName } from '../../core/base/format';
import type { LocalEngine } from '../../node/engine';
import { describeSaved } from '../../protocol/review';
import {
  answerFrom,
  corpusCommand,
  examples,
  openEngine,
  withVerdictOptions,
  type CorpusOptions,
  type VerdictOptions,
} from '../common/options';
import { say } from '../common/output';
import { REGION_HELP, regionNamed } from '../common/regions';
import { announce, newSymptoms } from '../common/symptom-names';

type Options = CorpusOptions & VerdictOptions & { settle?: boolean };

async function judge(folder: string, verdict: 'pass' | 'fail', ids: string[], options: Options): Promise<void> {
  const answer = answerFrom(verdict, options);
  const engine = await openEngine(folder, options, 'edits');
  engine.refuseUnknownIds({ ids });
  const added = newSymptoms(engine, answer.symptoms);
  engine.judge({ ids, answer, settles: options.settle });
  say(describeSaved(new Set(ids).size));
  announce(added);
}

export function judgeCommand(program: Command): void {
  withVerdictOptions(corpusCommand(program, 'judge', 'give one verdict to one or many executions'))
    .addArgument(new Argument('<verdict>').choices(['pass', 'fail']))
    .argument('<ids...>', 'the executions')
    .option('--settle', "end a disagreement: other reviewers' earlier verdicts no longer count")
    .addHelpText(
      'after',
      examples('carial judge corpus fail a.xml b.xml --symptom "link is relative" --severity major'),
    )
    .action(judge);
}

async function undo(folder: string, options: CorpusOptions): Promise<void> {
  const engine = await openEngine(folder, options, 'edits');
  const { what, stillChecked } = engine.undo();
  say(`Took back ${what}.`);
  if (stillChecked !== undefined)
    say(`It is still a check. To delete it: carial signature ${shellWord(folder)} ${shellWord(stillChecked)} --remove`);
}

export function undoCommand(program: Command): void {
  corpusCommand(program, 'undo', 'take back your last verdict or edit')
    .addHelpText('after', examples('carial undo corpus'))
    .action(undo);
}

type AcceptOptions = CorpusOptions & { region?: string; crash?: string; reason?: string; withdraw?: boolean };

function causeOf(engine: LocalEngine, id: string): string {
  const cause = engine.execution({ id }).crash?.cause;
  if (cause === undefined) throw new InputError(`"${id}" did not crash`);
  return cause;
}

async function accept(folder: string, options: AcceptOptions): Promise<void> {
  const { region, crash, reason, withdraw } = options;
  if (region === undefined && crash === undefined)
    throw new InputError('name a region with --region or a crash group with --crash');
  if (reason === undefined && !withdraw) throw new InputError('an acceptance needs a --reason');
  const engine = await openEngine(folder, options, 'edits');
  const subject =
    region === undefined ? { cause: causeOf(engine, crash!) } : { symptoms: regionNamed(engine, region).symptoms };
  engine.accept({ ...subject, reason });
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
