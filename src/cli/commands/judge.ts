import { Argument, type Command } from 'commander';
import { InputError } from '../../core/errors';
import { plural } from '../../core/format';
import type { Answer } from '../../core/review/answer';
import { editsApi } from '../../node/engine/api/edits';
import { corpusCommand, examples, openEngine, type CorpusOptions } from '../options';
import { say } from '../output';

export type VerdictOptions = Pick<Answer, 'severity' | 'label' | 'note' | 'unsure'> & { symptom?: string[] };

export const withVerdictOptions = (command: Command): Command =>
  command
    .option(
      '--symptom <text>',
      'a symptom of the failure; repeat it for several',
      (text: string, all: string[] = []) => [...all, text],
    )
    .option('--severity <name>', 'its severity (default: that of its worst symptom)')
    .option('--label <label>', "a prediction's true label")
    .option('--note <text>', 'a note for the log')
    .option('--unsure', 'mark the verdict as unsure');

export function answerFrom(
  verdict: 'pass' | 'fail',
  { symptom, severity, label, note, unsure }: VerdictOptions,
): Omit<Answer, 'id'> {
  if (verdict === 'pass' && (symptom ?? severity) !== undefined)
    throw new InputError('a pass has no --symptom or --severity. Was "fail" meant?');
  return { verdict, symptoms: symptom, severity, label, note, unsure };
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
    .action(
      async (
        folder: string,
        verdict: 'pass' | 'fail',
        ids: string[],
        options: CorpusOptions & VerdictOptions & { settle?: boolean },
      ) => {
        editsApi.judge(await openEngine(folder, options), {
          ids,
          answer: answerFrom(verdict, options),
          settles: options.settle,
        });
        say(`Saved the verdict on ${plural(ids.length, 'execution')}.`);
      },
    );
}
