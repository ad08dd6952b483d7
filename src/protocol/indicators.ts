import { getOrAdd, sum } from '../core/base/collections';
import { curvesOf, type IndicatorRuns, type IndicatorsView } from '../core/checks/indicators';

/** One indicator of some runs, at each epoch that any of them reached. */
export interface Curve {
  title: string;
  runs: number;
  points: { epoch: number; mean: number; low: number; high: number }[];
}

/** For each indicator, a curve for each side that has it. */
export function chartsOf(sides: readonly IndicatorRuns[]): { indicator: string; curves: Curve[] }[] {
  const charts = new Map<string, Curve[]>();
  for (const { title, graphs } of sides) {
    const values = new Map<string, Map<number, number[]>>();
    for (const graph of graphs) {
      for (const [indicator, curve] of curvesOf(graph)) {
        const byEpoch = getOrAdd(values, indicator, () => new Map<number, number[]>());
        graph.epochs.forEach((epoch, i) => getOrAdd(byEpoch, epoch, () => []).push(curve[i]));
      }
    }
    for (const [indicator, byEpoch] of values) {
      const points = [...byEpoch]
        .map(([epoch, all]) => ({ epoch, mean: sum(all) / all.length, low: Math.min(...all), high: Math.max(...all) }))
        .sort((a, b) => a.epoch - b.epoch);
      getOrAdd(charts, indicator, () => []).push({ title, runs: graphs.length, points });
    }
  }
  return [...charts].map(([indicator, curves]) => ({ indicator, curves }));
}

/** A variance falls by orders of magnitude, which only a logarithmic scale shows. */
export const suitsLogScale = (indicator: string, curves: readonly Curve[]): boolean =>
  indicator.endsWith('variance of changes') && curves.every(({ points }) => points.every(({ low }) => low > 0));

export const showIndicator = (value: number): string =>
  value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(2) : String(Number(value.toPrecision(3)));

export const describeCurve = ({ points, runs }: Curve): string =>
  `${showIndicator(points[0].mean)} to ${showIndicator(points.at(-1)!.mean)}${runs > 1 ? `, mean of ${runs} runs` : ''}`;

export interface IndicatorsPage extends IndicatorsView {
  title: string;
}

/** What the page of indicator graphs may ask of the extension. */
export interface IndicatorsHost {
  page(): Promise<IndicatorsPage>;
}

export interface IndicatorsPageView {
  show(page: IndicatorsPage): void;
}
