import { InvalidArgumentError, type Command } from 'commander';
import type { Engine, EngineOptions } from '../node/engine/engine';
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
  const { Engine } = await import('../node/engine/engine');
  const engine = await Engine.open({ folder, reviews, reviewer }, terminalTask());
  for (const warning of engine.warnings) say(`warning: ${warning}`);
  return engine;
}
