import { checkQueryLength, wordPatterns } from '../analysis/embedding/phrases';
import { range } from '../base/collections';
import { InputError } from '../base/errors';
import { pairOf } from '../checks/documents';
import type { Corpus, Execution } from '../corpus/corpus';
import { setAt } from '../corpus/sparse-sets';
import { checkLabel } from '../predictions/verdicts';
import type { ReviewedCorpus } from '../review/log/reviewed-corpus';
import { isMachineChecked } from '../review/log/verdict';
import { regexProblem } from '../settings/fields';
import type { Example, SearchQuery } from './views';

const EXCERPT = { before: 50, length: 200 };

export function patternsOf({ words = '', regex, flags }: SearchQuery): RegExp[] {
  checkQueryLength(words + (regex ?? ''));
  const patterns = wordPatterns(words);
  if (!regex) return patterns;
  if (/[^imsu]/.test(flags ?? '')) throw new InputError('the flags are i, m, s and u');
  const problem = regexProblem(regex, flags);
  if (problem) throw new InputError(problem);
  return [...patterns, new RegExp(regex, flags)];
}

/** A prediction is found by its label, so that a search for "sport" does not match every list of probabilities. */
function textsOf(execution: Execution, on: SearchQuery['on']): string[] {
  const sides =
    on === 'output' ? [pairOf(execution).output] : on ? [execution.input] : [execution.input, execution.output];
  return sides.flatMap((side) => side?.text() ?? []);
}

export function matchesText(execution: Execution, patterns: readonly RegExp[], on: SearchQuery['on']): boolean {
  const texts = textsOf(execution, on);
  return patterns.every((pattern) => texts.some((text) => pattern.test(text)));
}

function coveredKeys({ profileKeys }: Corpus, covers: string): Uint8Array {
  const wanted = covers.trim().toLowerCase();
  // A whole name wins, so that "parse" need not bring "parseDate" and all of parse.js.
  const named = Uint8Array.from(profileKeys, (key) => Number(key.toLowerCase().endsWith(`:${wanted}`)));
  return named.includes(1) ? named : Uint8Array.from(profileKeys, (key) => Number(key.toLowerCase().includes(wanted)));
}

/** The executions that meet the parts of a query that read no text. */
export function candidatesFor(reviewed: ReviewedCorpus, { label, verdict, covers }: SearchQuery): number[] {
  const { corpus, state } = reviewed;
  if (label) checkLabel(reviewed, label);
  if (covers && corpus.profileKeys.length === 0) throw new InputError('this corpus has no coverage to search');
  const keys = covers ? coveredKeys(corpus, covers) : undefined;
  return range(corpus.size).filter((index) => {
    const given = state.findingOn(index);
    const verdicts = given ? [given.failed ? 'fail' : 'pass', given.unsure && 'unsure'] : ['none'];
    return (
      (!verdict || verdicts.includes(verdict)) &&
      (!label || corpus.executions[index].prediction?.label === label || given?.label === label) &&
      (!keys || setAt(corpus.profiles, index).some((key) => keys[key]))
    );
  });
}

/** One line about an execution, from around the first match if there is one. */
export function exampleOf(
  { corpus, state }: ReviewedCorpus,
  index: number,
  pattern?: RegExp,
  on?: SearchQuery['on'],
): Example {
  const execution = corpus.executions[index];
  const texts = textsOf(execution, on);
  const text = (pattern && texts.find((one) => pattern.test(one))) ?? texts[0] ?? '';
  const start = Math.max(0, (pattern ? text.search(pattern) : 0) - EXCERPT.before);
  const end = start + EXCERPT.length;
  const line = text.slice(start, end).replace(/\s+/g, ' ').trim();
  const verdict = state.findingOn(index);
  return {
    id: execution.id,
    excerpt: `${start > 0 ? '…' : ''}${line}${end < text.length ? '…' : ''}`,
    label: execution.prediction?.label,
    verdict: verdict && (isMachineChecked(verdict) ? 'machine-checked' : verdict.failed ? 'fail' : 'pass'),
  };
}
