import { range, sum } from '../base/collections';
import { InputError } from '../base/errors';
import { seededRandom } from '../base/random';
import { mean, type Interval } from '../base/statistics';
import type { Task } from '../base/task';
import type { Corpus } from '../corpus/corpus';
import type { Settings } from '../settings/settings';
import { STRATEGIES, strategyFor } from '../strategies';
import { withAccuracy } from '../strategies/classifier/kind';
import type { RegionEstimate, StrategyOptions } from '../strategies/common/strategy';
import { drawNeeds, remainingRisk } from './debugging';
import { SCORED_AT, SCORED_BUDGET, scoresOf, Trial, type Scores, type TrialStep } from './scores';
import { exactReviewer, noisyReviewer, withOverhead, type Truth } from './truth';

/** The paper's budgets for the first phase, and its mean numbers of failures that a fix takes. */
const BUDGETS = [0.05, 0.1, 0.15];
const LAMBDAS = [3, 10];
/** Every curve has a point at each whole per cent of the total cost, up to this. */
const CURVE_PERCENT = 20;

export interface SimulationOptions extends Pick<StrategyOptions, 'linkage' | 'profile'> {
  /** By default, all that suit the corpus. */
  strategies?: readonly string[];
  seeds: number;
  noisy?: boolean;
  overhead?: boolean;
  /** Stops at the last cost that is scored, and so leaves out the second phase. */
  quick?: boolean;
}

/** Each curve is a mean over the seeds, with a value for each of the simulation's `costShares`. */
export interface StrategyResult extends Scores {
  name: string;
  reviews: number[];
  failuresFound: number[];
  /** The estimate's absolute error (the paper's RQ1). */
  estimateError: number[];
  /** For a classifier: the accuracy estimate's absolute error. */
  accuracyError?: number[];
  /** The true risk that remains, against the cost of the second phase (the paper's RQ2). */
  debugging: { budget: number; lambda: number; remainingRisk: number[] }[];
}

export interface Simulation {
  executions: number;
  trueRisk: number;
  /** For a classifier. */
  trueAccuracy?: number;
  seeds: number;
  noisy: boolean;
  overhead: boolean;
  costShares: number[];
  strategies: StrategyResult[];
}

interface Run {
  seed: number;
  steps: TrialStep[];
  /** At each of the cost shares. */
  points: { reviews: number; risk: Interval; accuracy?: Interval; regions?: RegionEstimate[] }[];
}

const meanCurve = (curves: number[][]): number[] => curves[0].map((_, at) => mean(curves.map((curve) => curve[at])));

/** Repeats the CARIAL paper's evaluation, with the truth as the reviewer. */
export function simulate(
  original: Corpus,
  settings: Settings,
  truth: Truth,
  options: SimulationOptions & Task,
): Simulation {
  const { seeds, linkage, profile, noisy = false, overhead = false, quick } = options;
  if (original.size === 0) throw new InputError('every execution crashed, so there is nothing to review');
  const corpus = overhead ? withOverhead(original) : original;
  const names = options.strategies ?? Object.keys(STRATEGIES).filter((name) => !STRATEGIES[name].lacks?.(corpus));
  const kinds = names.map((name) => strategyFor(corpus, name));
  const costShares = range(1 + (quick ? 100 * SCORED_BUDGET : CURVE_PERCENT)).map((percent) => percent / 100);
  const budgets = quick ? [] : BUDGETS;
  const plannedReviews = Math.ceil(SCORED_BUDGET * corpus.size);

  function run(position: number, seed: number): Run {
    const name = names[position];
    options.signal?.throwIfAborted();
    options.progress?.({
      message: `Simulating ${name}, seed ${seed} of ${seeds}`,
      fraction: (position + (seed - 1) / seeds) / names.length,
    });
    const chooser = kinds[position].create(corpus, settings, { seed, linkage, profile, plannedReviews });
    const strategy = withAccuracy(corpus, settings, chooser);
    const reviewer = noisy ? noisyReviewer(corpus, truth, seed) : exactReviewer(truth);
    const trial = new Trial(corpus, strategy, { name, seed, reviewer });
    const points = costShares.map((share) => {
      trial.runTo(share);
      const regions = budgets.includes(share) ? strategy.regions() : undefined;
      return { reviews: trial.steps.length, risk: strategy.risk(), accuracy: strategy.accuracy?.(), regions };
    });
    if (!quick) trial.runTo(BUDGETS.at(-1)! + CURVE_PERCENT / 100);
    return { seed, steps: trial.steps, points };
  }

  const strategies = names.map((name, position) => {
    const runs = range(seeds).map((before) => run(position, before + 1));
    return { name, ...summarise(corpus, truth, runs, { costShares, budgets }) };
  });
  const trueAccuracy = corpus.isClassifier ? truth.accuracy : undefined;
  return {
    executions: corpus.totalWeight,
    trueRisk: truth.risk,
    trueAccuracy,
    seeds,
    noisy,
    overhead,
    costShares,
    strategies,
  };
}

function summarise(
  corpus: Corpus,
  truth: Truth,
  runs: Run[],
  { costShares, budgets }: { costShares: number[]; budgets: number[] },
): Omit<StrategyResult, 'name'> {
  const pointAt = ({ points }: Run, share: number): Run['points'][number] => points[costShares.indexOf(share)];
  const curve = (value: (point: Run['points'][number], run: Run) => number): number[] =>
    meanCurve(runs.map((run) => run.points.map((point) => value(point, run))));

  function debug(run: Run, budget: number, lambda: number): number[] {
    const { reviews, regions } = pointAt(run, budget);
    const order = run.steps.map(({ index }) => index);
    const handover = { reviewed: order.slice(0, reviews), regions: regions!, further: order.slice(reviews) };
    // The same needs for every strategy, from a stream that neither it nor the reviewer uses.
    const needs = drawNeeds(truth, lambda, seededRandom(run.seed, corpus.size));
    return remainingRisk(corpus, truth, handover, needs, costShares);
  }

  const scored = runs.map((run) => ({ steps: run.steps, risks: SCORED_AT.map((share) => pointAt(run, share).risk) }));
  return {
    ...scoresOf(corpus, truth, scored),
    reviews: curve(({ reviews }) => reviews),
    failuresFound: curve(({ reviews }, { steps }) =>
      sum(steps.slice(0, reviews).map(({ index }) => Number(truth.outcomes[index].failed))),
    ),
    estimateError: curve(({ risk }) => Math.abs(risk.estimate - truth.risk)),
    accuracyError: runs[0].points[0].accuracy && curve(({ accuracy }) => Math.abs(accuracy!.estimate - truth.accuracy)),
    debugging: budgets.flatMap((budget) =>
      LAMBDAS.map((lambda) => ({
        budget,
        lambda,
        remainingRisk: meanCurve(runs.map((run) => debug(run, budget, lambda))),
      })),
    ),
  };
}
