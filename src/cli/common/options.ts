import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError } from '../../core/base/errors';
import { openLocalEngine, type LocalEngine, type Part } from '../../node/engine';
import { jobs } from '../../node/engine/jobs';
import type { Answer } from '../../protocol/types';
import { say, terminalTask } from './output';

export type CorpusOptions = { reviews?: string; reviewer?: string };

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

/** Opens a corpus with the parts of the engine's API that a command needs. */
export async function openEngine<P extends Part = never>(
  folder: string,
  { reviews, reviewer }: CorpusOptions,
  ...parts: P[]
): Promise<LocalEngine<P>> {
  const engine = await openLocalEngine({ folder, reviews, reviewer }, parts, terminalTask());
  for (const warning of (engine as LocalEngine).about().warnings) say(`warning: ${warning}`);
  return engine;
}

/** Adds the options that shape the cluster tree. */
export async function withTreeOptions(command: Command): Promise<Command> {
  const { linkages, profiles } = await jobs.treeChoices();
  return command
    .addOption(new Option('--linkage <name>', "the cluster tree's linkage").choices(linkages))
    .addOption(new Option('--profile <kind>', 'what the cluster tree compares').choices(profiles));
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
