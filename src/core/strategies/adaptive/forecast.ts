import type { Evidence } from './evidence';
import { addMoments, type Moments } from './moments';
import { Spread } from './spread';
import { forecastStrays, type StrayForecast } from './strays';
import { correctBySurvey } from './survey';
import { type Explanation, TriggerFinder } from './triggers';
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

  let latest: { sightings: number; forecast: Forecast } | undefined;
  return () => {
    const sightings = evidence.sightings.length;
    if (latest?.sightings !== sightings) latest = { sightings, forecast: make() };
    return latest.forecast;
  };
}
