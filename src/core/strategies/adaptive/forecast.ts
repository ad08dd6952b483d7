import { sum } from '../../base/collections';
import { addMoments, lossQuantile, TAIL, type Interval, type Moments } from '../../base/statistics';
import type { Evidence, WeighedVerdict } from './evidence';
import { Spread } from './spread';
import { forecastStrays, type StrayForecast } from './strays';
import { correctBySurvey } from './survey';
import { TriggerFinder, type Explanation } from './triggers';
import { forecastUnseen, type UnseenForecast } from './unseen';

/** The loss expected in the unreviewed executions, by where it comes from. */
export interface Forecast {
  /** Worst symptom first. */
  explanations: Explanation[];
  triggered: Moments;
  strays: StrayForecast;
  unseen: UnseenForecast;
  /** The three together, corrected by the survey. */
  total: Moments;
  /** The survey's correction, as a factor. */
  correction: number;
  /** It is reused, so it holds only until the next verdict. */
  spread: Spread;
}

/** Gives the forecast, made when it is asked for and at most once a verdict. */
export function forecaster(evidence: Evidence): () => Forecast {
  const spread = new Spread(evidence);
  const finder = new TriggerFinder(evidence);

  function make(): Forecast {
    const explanations = finder.explainAll();
    spread.reset();
    const triggered = addMoments(explanations.flatMap(({ triggers }) => triggers.map((each) => spread.add(each))));
    const strays = forecastStrays(evidence, explanations, spread.spared);
    const unseen = forecastUnseen(evidence, evidence.confirmedLoss + triggered.mean + strays.mean);
    const modelled = addMoments([triggered, strays, unseen]);
    const total = correctBySurvey(evidence, modelled);
    const correction = modelled.mean > 0 ? total.mean / modelled.mean : 1;
    return { explanations, triggered, strays, unseen, total, correction, spread };
  }

  let latest: { verdicts: number; forecast: Forecast } | undefined;
  return () => {
    const verdicts = evidence.verdicts.length;
    if (latest?.verdicts !== verdicts) latest = { verdicts, forecast: make() };
    return latest.forecast;
  };
}

/** The risk of some confirmed failures and a forecast of more, where `likeliest` is the best single guess at the latter. */
export function riskOf(
  evidence: Evidence,
  seen: readonly WeighedVerdict[],
  more: Moments,
  likeliest: number,
): Interval {
  const { corpus, settings, failures, unreviewedWeight } = evidence;
  const worstLoss = failures.reduce((worst, { loss }) => Math.max(worst, loss), settings.severities.at(-1)!.loss);
  const lossOf = (some: readonly WeighedVerdict[]): number =>
    sum(some.map(({ index, loss }) => corpus.weights[index] * loss));
  const confirmed = lossOf(seen);
  // An unsure failure may be none at all.
  const sure = seen.filter(({ unsure }) => !unsure);
  // A lone failure may be the only one there is. A gamma quantile is never 0, so the low end is then set to 0.
  const least = sure.length > 1 ? Math.min(likeliest, lossQuantile(more, TAIL)) : 0;
  const perExecution = (loss: number, known = confirmed): number =>
    (known + Math.min(loss, worstLoss * unreviewedWeight)) / (corpus.totalWeight || 1);
  return {
    estimate: perExecution(likeliest),
    low: perExecution(least, lossOf(sure)),
    high: perExecution(Math.max(likeliest, lossQuantile(more, 1 - TAIL))),
  };
}

/** The median is the guess with the least expected error. */
export const corpusRisk = (evidence: Evidence, { total }: Forecast): Interval =>
  riskOf(evidence, evidence.failures, total, lossQuantile(total, 0.5));
