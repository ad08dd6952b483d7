import { Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { formatInterval, NO_ESTIMATE, plural } from '../../core/base/format';
import { maskerOf } from '../../core/corpus/masks';
import { leadsOfChanges } from '../../node/engine/change-leads';
import { changeGroupWith } from '../../node/engine/change-leads';
import { changesApi } from '../../node/engine/changes';
import { regionsOf } from '../../node/engine/corpus';
import type { Engine } from '../../node/engine/engine';
import { reviewApi } from '../../node/engine/review';
import { executionView } from '../../node/store/views';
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

async function list(engine: Engine, json?: boolean): Promise<void> {
  const groups = changesApi.changeGroups(engine);
  const { risk, riskBefore } = await changesApi.riskChange(engine);
  if (json) return printJson({ groups, risk, riskBefore });
  if (riskBefore) print(`Risk before: ${formatInterval(riskBefore)}`);
  print(`Risk now:    ${engine.corpus.size > 0 ? formatInterval(risk) : NO_ESTIMATE}`);
  printRegions(regionsOf(engine));
  if (groups.length === 0) print('No changed execution awaits review.');
  for (const { kind, before, ids, crashed } of groups)
    print(
      `\n${plural(ids.length, 'execution')}: ${kind}\n  before: ${before}\n  ${crashed ? 'such as' : '--group'} ${ids[0]}`,
    );
}

function showGroup(engine: Engine, member: string): void {
  for (const { index, why, comparison } of leadsOfChanges(engine, [changeGroupWith(engine, member)])) {
    const execution = executionView(engine.reviewed, engine.corpus.executions[index].id);
    const earlier = comparison?.();
    // A verdict is given on what is shown here, so where a diff of the output cannot tell all, the whole is.
    if (!earlier || earlier.input) {
      process.stdout.write(offerScreen({ execution, why, highlights: [], comparison: earlier }, engine.settings, true));
      continue;
    }
    print(`━━ ${execution.id}`);
    process.stdout.write(
      `${diffLines(earlier.output, execution.output, (text) => maskerOf(engine.settings)(text, execution.id)).join('\n')}\n`,
    );
  }
}

async function changes(folder: string, options: Options): Promise<void> {
  const { group, verdict } = options;
  if (verdict && group === undefined) throw new InputError('--verdict needs a --group to give it to');
  const engine = await openEngine(folder, options);
  if (verdict) {
    const added = newSymptoms(engine, options.symptom);
    const count = changesApi.judgeChanges(engine, { id: group!, answer: answerFrom(verdict, options) });
    say(`Saved the verdict on ${plural(count, 'execution')}.`);
    return announce(added);
  }
  if (!options.review) return group === undefined ? list(engine, options.json) : showGroup(engine, group);
  await reviewApi.startReview(engine, { request: { kind: 'changes', id: group } });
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
