import { InvalidArgumentError, type Command } from 'commander';
import path from 'node:path';
import { InputError } from '../../core/base/errors';
import type { Answer } from '../../core/review/log/entries';
import type { Engine } from '../../node/engine/engine';
import { isCorpusFile, REVIEWS_FOLDER } from '../../node/store/layout';
import type { EngineOptions } from '../../node/store/store';
import { say, terminalTask } from './output';

export type CorpusOptions = Omit<EngineOptions, 'folder'>;

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function positiveNumber(text: string): number {
  if (wholeNumber(text) === 0) throw new InvalidArgumentError('It must be 1 or more.');
  return Number(text);
}

export const examples = (...lines: string[]): string =>
  `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Adds a command whose first argument is a corpus, with the options that say where its reviews are. */
export const corpusCommand = (parent: Command, name: string, description: string): Command =>
  parent
    .command(name)
    .description(description)
    .argument('<corpus>', 'the corpus folder')
    .option('--reviews <folder>', 'where the review logs are (default: reviews/ in the corpus)')
    .option('--reviewer <name>', "who is reviewing (default: CARIAL_REVIEWER, git's user.name or the login name)");

export async function openEngine(folder: string, { reviews, reviewer }: CorpusOptions): Promise<Engine> {
  // Commands that need no engine use this file too.
  const { Engine } = await import('../../node/engine/engine');
  const engine = await Engine.open({ folder, reviews, reviewer }, terminalTask());
  for (const warning of engine.warnings) say(`warning: ${warning}`);
  return engine;
}

/** For an option that names a file to write. Call it before the work, which may be long. */
export function refuseCorpusFile(folder: string, { reviews }: CorpusOptions, option: string, file?: string): void {
  if (file !== undefined && isCorpusFile(folder, reviews ?? path.join(folder, REVIEWS_FOLDER), file))
    throw new InputError(`it is part of the corpus. Give ${option} another name`, { file });
}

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
