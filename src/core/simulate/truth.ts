import { sum } from '../collections';
import type { Corpus } from '../corpus/corpus';
import { InputError, type Place } from '../errors';
import { plural } from '../format';
import type { Answer } from '../review/answer';
import { MemoryLog } from '../review/memory-log';
import { ReviewedCorpus } from '../review/reviewed-corpus';
import type { Settings } from '../settings/settings';
import type { Observation } from '../strategies/strategy';

export type Outcome = Omit<Observation, 'selection'>;

/** The right verdict on every execution. */
export interface Truth {
  outcomes: Outcome[];
  failures: Outcome[];
  risk: number;
  accuracy: number;
}

/** Reads answers as a review would. One on a crash is left out, and one on any copy counts for all. */
export function truthOf(
  corpus: Corpus,
  settings: Settings,
  answers: readonly { answer: Answer; place?: Place }[],
  file: string,
): Truth {
  const crashed = new Set(corpus.crashGroups.flatMap(({ crashes }) => crashes.map(({ id }) => id)));
  const reviewed = new ReviewedCorpus(corpus, settings, new MemoryLog());
  const circumstances = { selection: { move: 'chosen' } };
  reviewed.record(answers.filter(({ answer }) => !crashed.has(answer.id)).map((each) => ({ ...each, circumstances })));
  const { verdicts } = reviewed.state;
  const missing = corpus.executions.filter((_, index) => !verdicts.has(index));
  if (missing.length > 0) {
    throw new InputError(
      `it has no pass or fail for ${plural(missing.length, 'execution')}, such as "${missing[0].id}"`,
      { file },
    );
  }
  const outcomes = corpus.executions.map((_, index): Outcome => {
    const { failed, unsure, symptoms, loss, label } = verdicts.get(index)!;
    return { index, failed, unsure, symptoms, loss, label };
  });
  const failures = outcomes.filter(({ failed }) => failed);
  const accuracy = 1 - sum(failures.map(({ index }) => corpus.weights[index])) / corpus.totalWeight;
  return { outcomes, failures, risk: riskIn(corpus, failures), accuracy };
}

export const riskIn = (corpus: Corpus, failures: readonly Outcome[]): number =>
  sum(failures.map(({ index, loss }) => corpus.weights[index] * loss)) / corpus.totalWeight;
