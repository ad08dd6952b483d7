import { parseJson, type Place } from '../../../core/base/errors';

/** A quote after an even number of backslashes. */
const CLOSING_QUOTE = /"(?<=[^\\](?:\\\\)*")/g;

/**
 * Visits each match that is outside the strings of a JSON text. A match of a quote becomes its whole string.
 * With `jsonc-parser`'s scanner, importing 20 MB of texts takes 1.2 times the CPU time.
 */
function scan(text: string, marks: RegExp, visit: (token: string, at: number) => void): void {
  marks.lastIndex = 0;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    if (match[0] === '"') {
      CLOSING_QUOTE.lastIndex = marks.lastIndex;
      marks.lastIndex = CLOSING_QUOTE.test(text) ? CLOSING_QUOTE.lastIndex : text.length;
    }
    visit(text.slice(match.index, marks.lastIndex), match.index);
  }
}

/** What JSON.parse reads as a missing value, and as Infinity. */
const STAND_INS: Record<string, string> = { NaN: 'null', Infinity: '1e999' };

/** Also takes Python's `NaN`, as a missing value, and its `Infinity`. */
export function parsePythonJson(text: string, place: Place): unknown {
  if (!/NaN|Infinity/.test(text)) return parseJson(text, place);
  let standard = '';
  let copied = 0;
  scan(text, /"|NaN|Infinity/g, (token, at) => {
    if (token[0] === '"') return;
    standard += text.slice(copied, at) + STAND_INS[token];
    copied = at + token.length;
  });
  return parseJson(standard + text.slice(copied), place);
}

/** The text of each member of a valid object, with its key, or of each item of an array, with an empty key. */
export function membersOf(json: string): [key: string, text: string][] {
  const members: [string, string][] = [];
  let [depth, start, key] = [0, 0, ''];
  scan(json, /["[\]{},:]/g, (token, at) => {
    if (token === '[' || token === '{') {
      if (++depth === 1) start = at + 1;
    } else if (depth === 1 && token[0] !== '"') {
      const text = json.slice(start, at).trim();
      if (token === ':') key = JSON.parse(text) as string;
      else if (text) members.push([key, text]);
      start = at + 1;
    }
    if (token === ']' || token === '}') depth--;
  });
  return members;
}

/** Lays out valid JSON as `JSON.stringify` would with two spaces, but keeps every number and key as it stands. */
export function indented(json: string): string {
  const parts: string[] = [];
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(depth)}`;
  scan(json, /"|\[\s*\]|\{\s*\}|[[\]{},:]|[^\s"[\]{},:]+/g, (token) => {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
    if (token === '[' || token === '{' || token === ',') parts.push(token, newLine());
    else if (token === ']' || token === '}') parts.push(newLine(), token);
    else if (token === ':') parts.push(': ');
    // An escape such as \u00e9 is the same string as é, which is easier to read.
    else parts.push(token[0] === '"' ? JSON.stringify(JSON.parse(token)) : token.replace(/\s/g, ''));
  });
  return parts.join('');
}
