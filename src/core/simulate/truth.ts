import { sum } from '../base/collections';
import { InputError, type Place } from '../base/errors';
import { plural } from '../base/format';
import { drawBelow, seededRandom } from '../base/random';
import { quantile } from '../base/statistics';
import type { Corpus } from '../corpus/corpus';
import { MemoryLog, type Answer } from '../review/log/entries';
import { ReviewedCorpus } from '../review/log/reviewed-corpus';
import type { Settings } from '../settings/settings';
import type { BareVerdict } from '../strategies/common/strategy';

type Outcome = Omit<BareVerdict, 'selection'>;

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

const SLIPS = { missedFailure: 0.05, falseFailure: 0.0025 };

export type Reviewer = (index: number) => Outcome;

export const exactReviewer =
  ({ outcomes }: Truth): Reviewer =>
  (index) =>
    outcomes[index];

/** Passes some failures, and fails some passes with a symptom already seen. One seed errs on the same executions. */
export function noisyReviewer(corpus: Corpus, { outcomes }: Truth, seed: number): Reviewer {
  const known = new Map<string, Outcome>();
  return (index) => {
    const outcome = outcomes[index];
    // Streams from 0 up are the strategy's.
    const random = seededRandom(seed, -1 - index);
    if (outcome.failed) {
      if (random() < SLIPS.missedFailure) {
        return { ...outcome, failed: false, symptoms: [], loss: 0, label: corpus.executions[index].prediction?.label };
      }
      for (const name of outcome.symptoms) {
        if (outcome.loss < (known.get(name)?.loss ?? Infinity)) known.set(name, { ...outcome, symptoms: [name] });
      }
      return outcome;
    }
    if (known.size === 0 || random() >= SLIPS.falseFailure) return outcome;
    return { ...[...known.values()][drawBelow(random, known.size)], index, label: undefined };
  };
}

/** Every review costs the median cost more. */
export function withOverhead(corpus: Corpus): Corpus {
  const overhead = quantile(corpus.costs, 0.5);
  const costs = corpus.costs.map((cost) => cost + overhead);
  return { ...corpus, costs, totalCost: sum(costs) };
}
