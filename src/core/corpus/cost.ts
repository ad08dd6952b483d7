import type { Settings } from '../settings/settings';
import type { Content } from './corpus';

type Measure = Settings['cost']['measure'];

function countMatches(text: string, pattern: RegExp, counts: (match: string) => boolean): number {
  let count = 0;
  for (const [match] of text.matchAll(pattern)) if (counts(match)) count++;
  return count;
}

// Nodes are counted from tokens, not from a parse: a malformed output is the very thing that a review looks for.
const XML_TOKEN = /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<[\p{L}_]/gu;
const JSON_TOKEN = /"[^"]*"\s*:?|[{[]|[\w.+-]+/g;

const ofText =
  (count: (text: string) => number) =>
  (output: Content): number =>
    count(output.text() ?? '');

const MEASURES: Record<Measure, { fixed: number; of(output: Content): number }> = {
  bytes: { fixed: 200, of: (output) => output.bytes },
  lines: { fixed: 5, of: ofText((text) => countMatches(text, /[^\n]*\n|[^\n]+/g, () => true)) },
  'xml-nodes': { fixed: 5, of: ofText((text) => countMatches(text, XML_TOKEN, (token) => token[1] !== '!')) },
  'json-nodes': {
    fixed: 5,
    of: ofText((text) => countMatches(text.replace(/\\./g, ''), JSON_TOKEN, (token) => !token.endsWith(':'))),
  },
};

/** The review cost of an execution that states none. At least 1, since strategies divide by it. */
export function modelledCost(output: Content | undefined, { measure, fixed }: Settings['cost']): number {
  return Math.max(1, (fixed ?? MEASURES[measure].fixed) + (output ? MEASURES[measure].of(output) : 0));
}
