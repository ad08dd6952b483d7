import { spreadSample } from '../analysis/embedding/vectors';
import { getOrAdd, groupBy, sum } from '../base/collections';
import { cutIntoShapes } from '../base/shapes';
import { escapeRegex } from '../base/text';
import type { Corpus, Side } from '../corpus/corpus';
import type { Signature } from '../settings/checks';
import { pairOf } from './documents';

const LONGEST_RUN = 5;
const TEXT_READ = 50_000;
const CANDIDATES_TRIED = 400;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A pattern escapes each character beyond ASCII, and one such character is often the whole symptom. So they stand alone. */
const cut = (text: string): string[] =>
  cutIntoShapes(text).flatMap((token) => (/[^\0-~]/.test(token) ? token.split(/([^\0-~])/).filter(Boolean) : token));

const literal = (token: string): string =>
  /^[ -~]/.test(token)
    ? escapeRegex(token)
    : (ESCAPES[token] ?? `\\u${token.charCodeAt(0).toString(16).padStart(4, '0')}`);

function kindOf(token: string): string {
  if (/^\d/.test(token)) return '\\d+';
  if (/^[A-Za-z]/.test(token)) return '[A-Za-z]+';
  if (token.startsWith('  ')) return '  +';
  return token > '~' ? '[^\\x00-\\x7f]' : literal(token);
}

/** Spells each token once, since texts repeat them. */
function speller(spell: (token: string) => string): (token: string) => string {
  const known = new Map<string, string>();
  return (token) => getOrAdd(known, token, () => spell(token));
}

/** The runs of tokens that begin alike share a branch. */
interface Run {
  pattern: string;
  merit: number;
  /** The last text that counted towards the merit. */
  counted?: string[];
  longer?: Map<string, Run>;
}

/**
 * The patterns that most failures have and that fewest of the other texts do. There is one for each short run of a
 * failure's tokens: as written, and with words and numbers reduced to their kind.
 */
function candidates(failures: string[], without: string[], unreviewed: string[]): string[] {
  const spellers = [literal, kindOf].map(speller);
  const root: Run = { pattern: '', merit: 0 };
  const runs: Run[] = [];
  function add(text: string, merit: number): void {
    const tokens = cut(text.slice(0, TEXT_READ));
    for (const spell of spellers) {
      const spelling = ['^', ...tokens.map(spell), ...(text.length <= TEXT_READ ? ['$'] : [])];
      for (let start = 0; start < spelling.length; start++) {
        for (let run = root, end = start; end < Math.min(start + LONGEST_RUN, spelling.length); end++) {
          let longer = run.longer?.get(spelling[end]);
          if (!longer && merit < 0) break;
          if (!longer) {
            runs.push((longer = { pattern: run.pattern + spelling[end], merit: 0 }));
            (run.longer ??= new Map()).set(spelling[end], longer);
          }
          run = longer;
          if (run.counted !== tokens) run.merit += merit;
          run.counted = tokens;
        }
      }
    }
  }
  for (const text of failures) add(text, 1);
  for (const text of without) add(text, -1);
  for (const text of unreviewed) add(text, -1 / unreviewed.length);
  return runs
    .filter(({ merit }) => merit > 0)
    .sort((a, b) => b.merit - a.merit || a.pattern.length - b.pattern.length)
    .slice(0, CANDIDATES_TRIED)
    .map(({ pattern }) => pattern);
}

const FAILURES_READ = 20;
const OTHERS_READ = 150;
const MOST_TRIED = 1500;
const SUGGESTIONS = 3;

export interface Evidence {
  /** Whether each reviewed execution shows the symptom. */
  judged: ReadonlyMap<number, boolean>;
  /** The model's chance that an unreviewed one does. */
  chances: ReadonlyMap<number, number>;
  /** Patterns are made of the failures' texts and are committed, so those texts pass through this first. */
  withoutSecrets: (text: string) => string;
}

/** The characters of which a run is one token. */
const RUNS = ['\\d', '[A-Za-z]', ' '];

/** Without a boundary, a word would match inside longer ones, and a leading class would take quadratic time. */
function bounded(pattern: string): string {
  const first = /^(\d|\\d)/.test(pattern) ? '0' : /^\[A-Z/.test(pattern) ? 'a' : pattern[0];
  const last = pattern.replace(/\\(u....|.)/g, '.').at(-1)!;
  const [before, after] = [first, last].map((end) => RUNS.find((run) => new RegExp(run).test(end)));
  return (before ? `(?<!${before})` : '') + pattern + (after ? `(?!${after})` : '');
}

const spread = (indices: readonly number[], most: number): number[] =>
  spreadSample(indices.length, most).map((at) => indices[at]);

/** Words that a few failures share are often a coincidence, and a pattern on the input still matches after the fix. */
function plausibility(pattern: string, on: Side): number {
  const words = pattern.replace(/\\(u....|.)|\[A-Za-z]|\[\^.*?]/g, ' ').match(/[A-Za-z\d]+/g) ?? [];
  return 0.25 ** words.length * (on === 'input' ? 0.5 : 1);
}

interface Scored {
  /** Confirmed failures matched, less reviewed executions wrongly matched. */
  agreement: number;
  /** Tries it on unreviewed executions too, which only the best by agreement need. */
  tryFurther(): Tried;
}

interface Tried {
  signature(): Signature;
  /** From 0 to 1: how well the unreviewed matches are the ones that the model expects. */
  fit: number;
  /** The same for patterns that match the same executions. */
  key: string;
}

function scoredOn(on: Side, { executions, costs }: Corpus, { judged, chances, withoutSecrets }: Evidence): Scored[] {
  const texts = executions.map((execution) => pairOf(execution)[on]);
  const read = (indices: number[]): string[] => indices.map((index) => texts[index]?.text() ?? '');
  const [failures, without, unreviewed] = [true, false, undefined].map((hasSymptom) =>
    [...executions.keys()].filter((index) => judged.get(index) === hasSymptom),
  );
  const patterns = candidates(
    read(failures.sort((a, b) => costs[a] - costs[b]).slice(0, FAILURES_READ)).map(withoutSecrets),
    read(spread(without, OTHERS_READ)),
    read(spread(unreviewed, OTHERS_READ)),
  );
  const reviewed = [...failures, ...spread(without, MOST_TRIED)];
  const tried = [...reviewed, ...spread(unreviewed, MOST_TRIED)];
  const triedTexts = read(tried);
  const chanceOf = (index: number): number =>
    judged.has(index) ? Number(judged.get(index)) : (chances.get(index) ?? 0);
  const expected = sum(tried.map(chanceOf));
  return patterns.map((pattern) => {
    const [loose, strict] = [new RegExp(pattern), new RegExp(bounded(pattern))];
    const among = (indices: number[]): number[] => indices.filter((_, i) => strict.test(triedTexts[i]));
    function tryFurther(): Tried {
      const matches = among(tried);
      const needsBounds = (): boolean =>
        /^(\\d|\[A-Z| {2}\+)/.test(pattern) || triedTexts.filter((text) => loose.test(text)).length > matches.length;
      return {
        signature: () => ({ on, regex: needsBounds() ? bounded(pattern) : pattern }),
        fit: (plausibility(pattern, on) * 2 * sum(matches.map(chanceOf))) / (matches.length + expected),
        key: matches.join(),
      };
    }
    return { agreement: sum(among(reviewed).map((index) => (judged.get(index) ? 1 : -1))), tryFurther };
  });
}

/** Regular expressions that tell a symptom's confirmed failures from the other reviewed executions, best first. */
export function suggestSignatures(corpus: Corpus, evidence: Evidence): Signature[] {
  const ranked = (['output', 'input'] as const)
    .flatMap((side) => scoredOn(side, corpus, evidence))
    .filter(({ agreement }) => agreement > 0)
    .sort((a, b) => b.agreement - a.agreement);
  const best = new Map<string, Tried>();
  for (const equals of groupBy(ranked, ({ agreement }) => agreement).values()) {
    if (best.size >= SUGGESTIONS) break;
    for (const tried of equals.map((one) => one.tryFurther()).sort((a, b) => b.fit - a.fit))
      if (!best.has(tried.key)) best.set(tried.key, tried);
  }
  return [...best.values()].slice(0, SUGGESTIONS).map((tried) => tried.signature());
}
