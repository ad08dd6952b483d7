import parseDuration from 'parse-duration';
import { InputError } from './errors';

const WORD = /(?:[^\s"']+|"[^"]*"|'[^']*')+|["']/g;
const SHELL_OPERATOR = /^(\d?>|<|\||&|;)/;

/** Splits a typed command at spaces outside quotes. A backslash is itself, as Windows paths need. */
export function splitCommand(line: string): string[] {
  return (line.match(WORD) ?? []).map((word) => {
    if (word === '"' || word === "'") throw new InputError('a quote is not closed');
    if (SHELL_OPERATOR.test(word)) {
      throw new InputError(`there is no shell, so "${word}" has no meaning. Use {input} and {output}, or a script`);
    }
    return word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2');
  });
}

/** The inverse of `splitCommand`. */
export const joinCommand = (command: readonly string[]): string =>
  command
    .map((word) => (/^$|[\s"']/.test(word) || SHELL_OPERATOR.test(word) ? `"${word.replaceAll('"', `"'"'"`)}"` : word))
    .join(' ');

/** `1, 2` as the exit codes that are normal. 0 always is. */
export function parseExitCodes(list: string): number[] {
  const codes = list.split(/[\s,]+/).filter(Boolean);
  const bad = codes.find((code) => !/^\d{1,10}$/.test(code));
  if (bad !== undefined) throw new InputError(`"${bad}" is not an exit code. Give whole numbers, such as 1,2`);
  return [...new Set([0, ...codes.map(Number)])];
}

export function parsePresetOption(text: string): [name: string, value: string] {
  const pair = /^(\w+)=(.*)$/s.exec(text);
  if (!pair) throw new InputError(`"${text}" is not a preset option. Give NAME=VALUE`);
  return [pair[1], pair[2]];
}

/** What the editor offers for a remedy. The other options are rows of the form that the message comes from. */
export const EDITOR_REMEDIES: Readonly<Record<string, string>> = {
  'carial import': 'CARIAL: Import Executions',
  'carial signature': 'CARIAL: Define Signature',
  '--replace': 'CARIAL: Capture Executions',
  '--reviews': 'the setting carial.reviewsFolder',
};

/**
 * A message gives its remedy in words, and then in brackets for the command line: an option, or at the very end a
 * command. This puts the editor's own in the brackets, or drops them. Lines that quote a program stay as they are.
 */
export const inEditorTerms = (message: string): string =>
  message.replace(/^ {2}\| .*| \((--[a-z-]+)[^)\n]*\)| \((carial [a-z]+).*\)$/gm, (found, option, command) => {
    if (!found.startsWith(' (')) return found;
    const remedy = EDITOR_REMEDIES[option ?? command];
    return remedy ? ` (${remedy})` : '';
  });

/** A word of a command that a message offers for pasting. No shell expands anything in it. */
export function shellWord(word: string): string {
  if (/^[\w./:@+-]+$/.test(word)) return word;
  return /["$`!%]|\\(\\|$)/.test(word) ? `'${word.replaceAll("'", `'\\''`)}'` : `"${word}"`;
}

export interface Budget {
  unit: 'share' | 'count' | 'ms';
  limit: number;
}

export function parseBudget(text: string): Budget {
  const budget = readBudget(text.trim().toLowerCase());
  if (budget && budget.limit > 0) return budget;
  throw new InputError(
    `"${text}" is not a budget. Give a share of the review cost (10%), a time (30m) or a count (100)`,
  );
}

function readBudget(text: string): Budget | undefined {
  if (/^\d+$/.test(text)) return { unit: 'count', limit: Number(text) };
  const percent = Number(/^([\d.]+)\s*%$/.exec(text)?.[1]);
  if (percent <= 100) return { unit: 'share', limit: percent / 100 };
  if (/^(?:\d+(?:\.\d+)?\s*(?:h|hours?|m|mins?|minutes?|s|secs?|seconds?|ms)\s*)+$/.test(text)) {
    return { unit: 'ms', limit: parseDuration(text) ?? 0 };
  }
  return undefined;
}
