import { sum } from '../../collections';
import type { Corpus, Side } from '../../corpus/corpus';
import { pairOf } from '../subject';
import { escapeRegex } from '../transforms';
import type { Signature } from './signature';

const LONGEST_RUN = 5;
const TEXT_READ = 50_000;
const FAILURES_READ = 20;
const OTHERS_READ = 150;
const CANDIDATES_TRIED = 400;
const UNREVIEWED_TRIED = 1500;
const SUGGESTIONS = 3;
const TOKEN = /[A-Za-z_]+|\d+|[^]/g;

export interface Evidence {
  /** Whether each reviewed execution shows the symptom. */
  judged: ReadonlyMap<number, boolean>;
  /** The model's chance that an unreviewed one does. */
  chances: ReadonlyMap<number, number>;
}

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const literal = (token: string): string =>
  /^[ -~]/.test(token)
    ? escapeRegex(token)
    : (ESCAPES[token] ?? `\\u${token.charCodeAt(0).toString(16).padStart(4, '0')}`);

const kindOf = (token: string): string =>
  /^\d/.test(token) ? '\\d+' : /^\w/.test(token) ? '[A-Za-z_]+' : token > '~' ? '[^\\x00-\\x7f]' : literal(token);

/** A pattern for each short run of tokens: as written, and with words and numbers reduced to their kind. */
function patternsIn(text: string): Set<string> {
  const tokens = text.slice(0, TEXT_READ).match(TOKEN) ?? [];
  const spellings = [
    ['^', ...tokens.map(literal)],
    ['^', ...tokens.map(kindOf)],
  ];
  if (text.length <= TEXT_READ) for (const spelling of spellings) spelling.push('$');
  const patterns = new Set<string>();
  for (const spelling of spellings) {
    for (let start = 0; start < spelling.length; start++) {
      let pattern = '';
      for (let end = start; end < Math.min(start + LONGEST_RUN, spelling.length); end++) {
        patterns.add((pattern += spelling[end]));
      }
    }
  }
  return patterns;
}

/** Without a boundary, a word would match inside longer ones, and a leading class would take quadratic time. */
function bounded(pattern: string): string {
  const opening = /^(\d|\\d)/.test(pattern) ? '(?<!\\d)' : /^(\w|\[A-Z)/.test(pattern) ? '(?<![A-Za-z_])' : '';
  const last = pattern.replace(/\\(u....|.)/g, ' ').at(-1)!;
  return opening + pattern + (/\d/.test(last) ? '(?!\\d)' : /\w/.test(last) ? '(?![A-Za-z_])' : '');
}

const spread = <T>(items: readonly T[], count: number): T[] =>
  items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)]);

/** The patterns that most failures have and that fewest of the other texts do. */
function candidates(failures: string[], without: string[], unreviewed: string[]): string[] {
  const merit = new Map<string, number>();
  const add = (texts: string[], each: number): void => {
    for (const text of texts) {
      for (const pattern of patternsIn(text)) {
        if (each > 0 || merit.has(pattern)) merit.set(pattern, (merit.get(pattern) ?? 0) + each);
      }
    }
  };
  add(failures, 1);
  add(without, -1);
  add(unreviewed, -1 / unreviewed.length);
  return [...merit]
    .filter(([, value]) => value > 0)
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || a.length - b.length)
    .slice(0, CANDIDATES_TRIED)
    .map(([pattern]) => pattern);
}

/** Words that a few failures share are often a coincidence, and a pattern on the input still matches after the fix. */
function plausibility(pattern: string, on: Side): number {
  const words = pattern.replace(/\\(u....|.)|\[A-Za-z_]|\[\^.*?]/g, ' ').match(/\w+/g) ?? [];
  return 0.25 ** words.length * (on === 'input' ? 0.5 : 1);
}

interface Scored {
  signature: Signature;
  /** Confirmed failures matched, less reviewed executions wrongly matched. */
  agreement: number;
  /** From 0 to 1: how well the unreviewed matches are the ones that the model expects. */
  fit: number;
  /** The same for patterns that match the same executions. */
  key: string;
}

function scoredOn(on: Side, { executions, costs }: Corpus, { judged, chances }: Evidence): Scored[] {
  const texts = executions.map((execution) => pairOf(execution)[on]);
  const read = (indices: number[]): string[] => indices.map((index) => texts[index]?.text() ?? '');
  const [failures, without, unreviewed] = [true, false, undefined].map((hasSymptom) =>
    [...executions.keys()].filter((index) => judged.get(index) === hasSymptom),
  );
  const patterns = candidates(
    read(failures.sort((a, b) => costs[a] - costs[b]).slice(0, FAILURES_READ)),
    read(spread(without, OTHERS_READ)),
    read(spread(unreviewed, OTHERS_READ)),
  );
  const tried = [...failures, ...spread(without, UNREVIEWED_TRIED), ...spread(unreviewed, UNREVIEWED_TRIED)];
  const triedTexts = read(tried);
  const chanceOf = (index: number): number =>
    judged.has(index) ? Number(judged.get(index)) : (chances.get(index) ?? 0);
  const expected = sum(tried.map(chanceOf));
  return patterns.map((pattern) => {
    const [loose, strict] = [new RegExp(pattern), new RegExp(bounded(pattern))];
    const matches = tried.filter((_, i) => strict.test(triedTexts[i]));
    const needsBounds = (): boolean =>
      /^(\\d|\[A-Z)/.test(pattern) || triedTexts.filter((text) => loose.test(text)).length > matches.length;
    return {
      get signature() {
        return { on, regex: needsBounds() ? bounded(pattern) : pattern };
      },
      agreement: sum(matches.map((index) => (judged.has(index) ? (judged.get(index) ? 1 : -1) : 0))),
      fit: (plausibility(pattern, on) * 2 * sum(matches.map(chanceOf))) / (matches.length + expected),
      key: matches.join(),
    };
  });
}

/** Regular expressions that tell a symptom's confirmed failures from the other reviewed executions, best first. */
export function suggestSignatures(corpus: Corpus, evidence: Evidence): Signature[] {
  const ranked = (['output', 'input'] as const)
    .flatMap((side) => scoredOn(side, corpus, evidence))
    .filter(({ agreement }) => agreement > 0)
    .sort((a, b) => b.agreement - a.agreement || b.fit - a.fit);
  const seen = new Set<string>();
  return ranked
    .filter(({ key }) => !seen.has(key) && seen.add(key))
    .slice(0, SUGGESTIONS)
    .map(({ signature }) => signature);
}
