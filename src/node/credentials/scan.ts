import { fieldRules } from './field-rules';
import { CueIndex, type Rule, type Span } from './rule';
import { secretlintRules } from './secretlint-rules';

export interface Finding {
  kind: string;
  start: number;
  end: number;
  text: string;
}

/** Stands where a credential stood. */
export const BLANK = '<credential>';

/** A long text is searched in pieces, which overlap by more than a credential's length. */
const PIECE = 2 ** 18;
const OVERLAP = 2 ** 15;
/** Enough of what precedes a piece to tell whether it starts inside a word. */
const LEAD = 2 ** 8;

const RULES: Rule[] = [...secretlintRules, ...fieldRules];
let cues: CueIndex | undefined;

/** Escapes of JSON, URLs and HTML, and terminal colours. They would hide where a word starts or a value is quoted. */
// eslint-disable-next-line no-control-regex -- terminal colours
const ESCAPE = /\\{1,7}["nrt]|%2[02]|%3[AD](?=\w)|&(?:quot|#3[49]|#x27);|(?:\x1b|\\u001b)\[[\d;]{0,20}m/g;
const MEANINGS: Record<string, string> = { '%3A': ':', '%3D': '=' };
const QUOTE = /"|%22|&/;

/** As long as the text, so that offsets hold for both. */
const unescaped = (text: string): string =>
  text.replace(ESCAPE, (escape) =>
    QUOTE.test(escape) ? '"'.repeat(escape.length) : (MEANINGS[escape] ?? '').padEnd(escape.length),
  );

function findAround({ kind, find }: Rule, piece: string, [from, to]: Span): Finding[] {
  const stretch = piece.slice(from, to);
  return [...new Set([stretch, unescaped(stretch)])]
    .flatMap((reading) => find(reading))
    .map(([start, end]) => ({ kind, start: from + start, end: from + end, text: stretch.slice(start, end) }));
}

function findInPiece(piece: string): Finding[] {
  const stretches = (cues ??= new CueIndex(RULES)).stretchesIn(piece);
  if (!stretches) return [];
  return RULES.flatMap((rule) => stretches.get(rule)?.flatMap((span) => findAround(rule, piece, span)) ?? []);
}

/** Every credential in a text, in order. Where two rules find the same one, it comes once, by the more specific name. */
export function findCredentials(text: string): Finding[] {
  const findings: Finding[] = [];
  for (let at = 0; at < text.length; at += PIECE) {
    const offset = Math.max(0, at - LEAD);
    const found = findInPiece(text.slice(offset, at + PIECE + OVERLAP));
    for (const finding of found.sort((a, b) => a.start - b.start)) {
      const [start, end] = [offset + finding.start, offset + finding.end];
      if (start < at || start >= at + PIECE) continue;
      const last = findings.at(-1);
      if (!last || start >= last.end) findings.push({ ...finding, start, end });
      else if (end > last.end) Object.assign(last, { end, text: text.slice(last.start, end) });
    }
  }
  return findings;
}

/** Puts `BLANK` in place of each of these findings, which are in order. */
export function blank(text: string, findings: readonly Pick<Finding, 'start' | 'end'>[]): string {
  const kept = findings.map(({ start }, i) => text.slice(findings[i - 1]?.end ?? 0, start));
  return [...kept, text.slice(findings.at(-1)?.end ?? 0)].join(BLANK);
}

export const blankCredentials = (text: string): string => blank(text, findCredentials(text));
