import { getOrAdd } from '../../collections';
import { escapeRegex } from '../transforms';

const LONGEST_RUN = 5;
const TEXT_READ = 50_000;
const CANDIDATES_TRIED = 400;
const TOKEN = /[A-Za-z_]+|\d+|[^]/g;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const literal = (token: string): string =>
  /^[ -~]/.test(token)
    ? escapeRegex(token)
    : (ESCAPES[token] ?? `\\u${token.charCodeAt(0).toString(16).padStart(4, '0')}`);

const kindOf = (token: string): string =>
  /^\d/.test(token) ? '\\d+' : /^\w/.test(token) ? '[A-Za-z_]+' : token > '~' ? '[^\\x00-\\x7f]' : literal(token);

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
export function candidates(failures: string[], without: string[], unreviewed: string[]): string[] {
  const spellers = [literal, kindOf].map(speller);
  const root: Run = { pattern: '', merit: 0 };
  const runs: Run[] = [];
  function add(text: string, merit: number): void {
    const tokens = text.slice(0, TEXT_READ).match(TOKEN) ?? [];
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
