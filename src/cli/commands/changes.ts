import { Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { formatInterval, NO_ESTIMATE, plural } from '../../core/base/format';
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
import { print, printJson, say } from '../common/output';
import { printRegions } from '../common/regions';
import { announce, newSymptoms } from '../common/symptom-names';
import { diffLines, offerScreen } from '../review/screen';
import { reviewInTerminal } from '../review/terminal';

type Options = CorpusOptions &
  VerdictOptions & { json?: boolean; group?: string; review?: boolean; verdict?: 'pass' | 'fail' };

async function list(engine: LocalEngine<'changes'>, json?: boolean): Promise<void> {
  const groups = engine.changeGroups();
  const { risk, riskBefore } = await engine.riskChange();
  if (json) return printJson({ groups, risk, riskBefore });
  if (riskBefore) print(`Risk before: ${formatInterval(riskBefore)}`);
  print(`Risk now:    ${engine.about().canBeReviewed ? formatInterval(risk) : NO_ESTIMATE}`);
  printRegions(engine.regions());
  if (groups.length === 0) print('No changed execution awaits review.');
  for (const { kind, before, ids, crashed } of groups)
    print(
      `\n${plural(ids.length, 'execution')}: ${kind}\n  before: ${before}\n  ${crashed ? 'such as' : '--group'} ${ids[0]}`,
    );
}

function showGroup(engine: LocalEngine<'changes'>, id: string): void {
  for (const offer of engine.changeOffers({ id })) {
    const { execution, comparison: earlier } = offer;
    // A verdict is given on what is shown here, so where a diff of the output cannot tell all, the whole is.
    if (!earlier || earlier.input) {
      process.stdout.write(offerScreen(offer, engine, true));
      continue;
    }
    print(`━━ ${execution.id}`);
    const lines = diffLines(earlier.output, execution.output, (text) => engine.masked({ text, id: execution.id }));
    process.stdout.write(`${lines.join('\n')}\n`);
  }
}

async function changes(folder: string, options: Options): Promise<void> {
  const { group, verdict } = options;
  if (verdict && group === undefined) throw new InputError('--verdict needs a --group to give it to');
  const engine = await openEngine(folder, options, 'changes', 'review', 'edits');
  if (verdict) {
    const added = newSymptoms(engine, options.symptom);
    const count = engine.judgeChanges({ id: group!, answer: answerFrom(verdict, options) });
    say(describeSaved(count));
    return announce(added);
  }
  if (!options.review) return group === undefined ? list(engine, options.json) : showGroup(engine, group);
  await engine.startReview({ request: { kind: 'changes', id: group } });
  await reviewInTerminal(engine, { onlyAsked: true });
}

export function changesCommand(program: Command): void {
  withVerdictOptions(
    corpusCommand(program, 'changes', 'list and review the outputs that a new capture changed, by kind of change')
      .addOption(new Option('--json', 'list the groups as JSON').conflicts(['group', 'review']))
      .option('--group <id>', 'show the diffs of the group that holds this execution')
      .option('--review', 'review the changed outputs as diffs, riskiest first')
      .addOption(
        new Option('--verdict <verdict>', 'give one verdict to the whole group')
          .choices(['pass', 'fail'])
          .conflicts('review'),
      ),
  )
    .addHelpText('after', examples('carial changes corpus', 'carial changes corpus --group feeds/a.xml --verdict pass'))
    .action(changes);
}
