import * as z from 'zod';
import { joinCommand } from '../base/command-line';
import { shuffled, type Random } from '../base/random';
import { escapeRegex } from '../base/text';
import { WORD_CHARACTER } from '../base/words';
import { commandField, flagsField, validWithFlags } from './fields';

/** A sign counts only where it cannot be a hyphen. */
export const NUMBER = /(?<![\w.])[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?/g;

/** Reorders lines and leaves the line breaks where they are. */
function reorder(text: string, order: (lines: string[]) => string[]): string {
  const breaks = text.match(/\r?\n/g) ?? [];
  const lines = order(text.replace(/\r?\n$/, '').split(/\r?\n/));
  return lines.map((line, position) => line + (breaks[position] ?? '')).join('');
}

const NAMED = {
  identity: (text) => text,
  'upper-case': (text) => text.toUpperCase(),
  'lower-case': (text) => text.toLowerCase(),
  crlf: (text) => text.replace(/\r?\n/g, '\r\n'),
  'add-bom': (text) => text.replace(/^\uFEFF?/, '\uFEFF'),
  'add-blank-lines': (text) => text.replace(/\r?\n|(?<!\n)$/g, (end) => (end || '\n').repeat(2)),
  'add-trailing-spaces': (text) => text.replace(/\r?\n|(?<!\n)$/g, ' $&'),
  'reverse-lines': (text) => reorder(text, (lines) => lines.reverse()),
  'shuffle-lines': (text, random) => reorder(text, (lines) => shuffled(random, lines)),
  'negate-numbers': (text) => text.replace(NUMBER, (n) => (n[0] === '-' ? n.slice(1) : `-${n.replace(/^\+/, '')}`)),
} satisfies Record<string, (text: string, random: Random) => string>;

const NAMES = Object.keys(NAMED) as (keyof typeof NAMED)[];

const editsSchema = z
  .strictObject({
    replaceWords: z.record(z.string().min(1), z.string()).describe('Whole words, in any case, and their replacements.'),
    deleteWords: z.array(z.string().min(1)).describe('Whole words, in any case.'),
    regex: z.string().min(1).describe('Every match becomes `replacement`.'),
    flags: flagsField,
    replacement: z.string().describe('It may hold $1 for a group. By default, nothing.'),
    prepend: z.string(),
    append: z.string(),
  })
  .partial()
  .refine((edits) => Object.keys(edits).length > 0, 'give at least one edit')
  .refine(
    ({ regex, flags, replacement }) => regex !== undefined || (flags ?? replacement) === undefined,
    'give "regex" too',
  )
  .superRefine(validWithFlags);

export const transformSchema = z
  .union([z.enum(NAMES), commandField, editsSchema], {
    error: `must be a command, edits such as {"append": " lol"}, or one of ${NAMES.join(', ')}`,
  })
  .describe('A built-in transformation, edits of the text, or a command that reads {input} and prints the new input.');

export type Transform = z.infer<typeof transformSchema>;
type BuiltInTransform = Exclude<Transform, string[]>;

/** An underscore joins too, since an edit inside a name such as `very_long` would change what the input means. */
function wholeWords(words: string[]): string {
  const longestFirst = words.toSorted((a, b) => b.length - a.length).map(escapeRegex);
  return `(?<!${WORD_CHARACTER}|_)(?:${longestFirst.join('|') || '(?!)'})(?!${WORD_CHARACTER}|_)`;
}

/** All at once, so that two words can be swapped. A capital first letter is kept. */
function replaceWords(text: string, replacements: Record<string, string>): string {
  const byWord = new Map(Object.entries(replacements).map(([word, other]) => [word.toLowerCase(), other]));
  return text.replace(new RegExp(wholeWords(Object.keys(replacements)), 'giu'), (word) => {
    if (Object.hasOwn(replacements, word)) return replacements[word];
    const other = byWord.get(word.toLowerCase()) ?? word;
    return /^\p{Lu}/u.test(word) ? other.replace(/^./u, (first) => first.toUpperCase()) : other;
  });
}

export function transformText(transform: BuiltInTransform, text: string, random: Random): string {
  if (typeof transform === 'string') return NAMED[transform](text, random);
  const { deleteWords, regex, flags = '', replacement = '', prepend = '', append = '' } = transform;
  if (transform.replaceWords) text = replaceWords(text, transform.replaceWords);
  if (deleteWords) text = text.replace(new RegExp(`${wholeWords(deleteWords)} ?`, 'giu'), '');
  if (regex) text = text.replace(new RegExp(regex, `g${flags}`), replacement);
  return prepend + text + append;
}

/** Completes "after ...". */
export function describeTransform(transform: Transform): string {
  if (typeof transform === 'string') return transform;
  if (Array.isArray(transform)) return joinCommand(transform);
  const { replaceWords = {}, deleteWords = [], regex, replacement = '', prepend, append } = transform;
  const quoted = (text: string): string => JSON.stringify(text);
  return [
    ...Object.entries(replaceWords).map(([word, other]) => `replacing ${quoted(word)} with ${quoted(other)}`),
    ...deleteWords.map((word) => `deleting ${quoted(word)}`),
    regex && `replacing /${regex}/ with ${quoted(replacement)}`,
    prepend && `adding ${quoted(prepend)} at the start`,
    append && `adding ${quoted(append)} at the end`,
  ]
    .filter(Boolean)
    .join(' and ');
}
