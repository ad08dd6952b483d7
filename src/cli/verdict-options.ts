import type { Command } from 'commander';
import { InputError } from '../core/errors';
import type { Answer } from '../core/review/answer';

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
