import { formatNumber, formatShare } from '../../core/format';
import type { Simulation, StrategyResult } from '../../core/simulate/simulate';
import { lineChart, type Panel } from './line-chart';

type Curve = (result: StrategyResult) => readonly number[] | undefined;

/** SVG charts, by file name. */
export function chartsOf({ strategies, costShares, trueRisk, trueAccuracy }: Simulation): Record<string, string> {
  const names = strategies.map(({ name }) => name);
  const percents = (): number[] => costShares.map((share) => 100 * share);
  // Before any review, an estimate is only its prior, and its error would dwarf the rest.
  const linesOf = (xs: Curve, ys: Curve, from = 0): Panel['lines'] =>
    strategies.map((result) => (ys(result) ?? []).map((y, at) => ({ x: xs(result)![at], y })).slice(from));
  const found = { title: 'Failures found', yLabel: 'Failures' };

  const xLabel = 'Review cost (% of the total)';
  const charts: Record<string, string> = {
    'estimate-error.svg': lineChart('Estimate error and failures found, against review cost', names, [
      {
        title: `Error of the risk estimate (true risk ${formatNumber(trueRisk)})`,
        xLabel,
        yLabel: 'Mean absolute error',
        lines: linesOf(percents, ({ estimateError }) => estimateError, 1),
      },
      { ...found, xLabel, lines: linesOf(percents, ({ failuresFound }) => failuresFound) },
    ]),
  };

  const debuggingPanels = strategies[0].debugging.map(({ budget, lambda }, at) => ({
    title: `B = ${formatShare(budget)}, λ = ${lambda}`,
    xLabel: 'Review cost while debugging (% of the total)',
    yLabel: 'Remaining risk',
    lines: linesOf(percents, ({ debugging }) => debugging[at].remainingRisk),
  }));
  if (debuggingPanels.length > 0) {
    charts['remaining-risk.svg'] = lineChart('Remaining risk against review cost', names, debuggingPanels);
  }

  if (trueAccuracy !== undefined) {
    const picks: Curve = ({ reviews }) => reviews;
    charts['accuracy-error.svg'] = lineChart('Accuracy error and failures found, against picks', names, [
      {
        title: `Error of the accuracy estimate (true accuracy ${formatShare(trueAccuracy)})`,
        xLabel: 'Picks',
        yLabel: 'Mean absolute error (points)',
        lines: linesOf(picks, ({ accuracyError }) => accuracyError?.map((error) => 100 * error), 1),
      },
      { ...found, xLabel: 'Picks', lines: linesOf(picks, ({ failuresFound }) => failuresFound) },
    ]);
  }
  return charts;
}
