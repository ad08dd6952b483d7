import { Argument, type Command } from 'commander';
import { plural } from '../../core/format';
import { editsApi } from '../../node/engine/api/edits';
import { findExecution } from '../../node/engine/find-execution';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';
import { announce, newSymptoms } from '../symptom-names';
import { answerFrom, withVerdictOptions, type VerdictOptions } from '../verdict-options';

type Options = CorpusOptions & VerdictOptions & { settle?: boolean };

async function judge(folder: string, verdict: 'pass' | 'fail', ids: string[], options: Options): Promise<void> {
  const answer = answerFrom(verdict, options);
  const engine = await openEngine(folder, options);
  for (const id of ids) findExecution(engine.corpus, id);
  const added = newSymptoms(engine, answer.symptoms);
  editsApi.judge(engine, { ids, answer, settles: options.settle });
  say(`Saved the verdict on ${plural(new Set(ids).size, 'execution')}.`);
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
