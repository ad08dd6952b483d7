import { chartsOf, describeCurve, suitsLogScale } from '../../core/checks/training/curves';
import type { IndicatorRuns } from '../../core/checks/training/indicators';
import { print } from '../output';

const BARS = '▁▂▃▄▅▆▇█';
const MOST_BARS = 50;

/** A row of bars for each run, with the runs of one indicator on one scale. */
export function printIndicators(sides: readonly IndicatorRuns[]): void {
  const width = Math.max(...sides.map(({ title }) => title.length));
  for (const { indicator, curves } of chartsOf(sides)) {
    const isLog = suitsLogScale(indicator, curves);
    const step = Math.ceil(Math.max(...curves.map(({ points }) => points.length)) / MOST_BARS);
    const rows = curves.map(({ points }) =>
      points.filter((_, i) => i % step === 0).map(({ mean }) => (isLog ? Math.log(mean) : mean)),
    );
    const [low, high] = [Math.min(...rows.flat()), Math.max(...rows.flat())];
    const bar = (value: number): string => BARS[Math.round(((value - low) / (high - low || 1)) * (BARS.length - 1))];
    print(`${indicator}${isLog ? ' (log scale)' : ''}`);
    curves.forEach((curve, i) =>
      print(`  ${curve.title.padEnd(width)}  ${rows[i].map(bar).join('')}  ${describeCurve(curve)}`),
    );
  }
}
