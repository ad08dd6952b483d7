import { range } from '../../core/base/collections';
import { formatNumber, formatShare } from '../../core/base/format';
import type { Simulation, StrategyResult } from '../../core/simulate/simulate';
import { paletteColour } from '../../protocol/explore';
import { element, svgText, type Element } from './svg';

interface Panel {
  title: string;
  xLabel: string;
  yLabel: string;
  /** One for each name in the legend. An empty one is left out. */
  lines: { x: number; y: number }[][];
}

/** So that colour is not all that tells lines apart. */
const DASHES = [undefined, '7 3', '2 3'];
const PLOT = { width: 340, height: 200, left: 64, top: 34, right: 20, bottom: 50 };
const CELL = { width: PLOT.left + PLOT.width + PLOT.right, height: PLOT.top + PLOT.height + PLOT.bottom };
const LEGEND = { width: 140, height: 22 };

const strokeOf = (line: number): object => ({
  stroke: paletteColour(line),
  'stroke-dasharray': DASHES[line % DASHES.length],
  'stroke-width': 2,
  fill: 'none',
});

/** Round values from 0 to at least `most`. */
function ticksTo(most: number): number[] {
  const rough = (most || 1) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((multiple) => multiple * unit >= rough)!;
  return range(1 + Math.ceil((most || 1) / step - 1e-9)).map((tick) => tick * step);
}

function drawPanel({ title, xLabel, yLabel, lines }: Panel): Element[] {
  const [xTicks, yTicks] = (['x', 'y'] as const).map((axis) =>
    ticksTo(Math.max(0, ...lines.flat().map((point) => point[axis]))),
  );
  const xAt = (x: number): number => Number(((PLOT.width * x) / xTicks.at(-1)!).toFixed(1));
  const yAt = (y: number): number => Number((PLOT.height * (1 - y / yTicks.at(-1)!)).toFixed(1));
  const label = (text: string, attributes: object): Element =>
    element('text', { 'text-anchor': 'middle', ...attributes }, text);
  return [
    label(title, { x: PLOT.width / 2, y: -14, 'font-weight': 'bold' }),
    label(xLabel, { x: PLOT.width / 2, y: PLOT.height + 36 }),
    label(yLabel, { transform: `translate(-48 ${PLOT.height / 2}) rotate(-90)` }),
    ...xTicks.map((x) => label(formatNumber(x), { x: xAt(x), y: PLOT.height + 17 })),
    ...yTicks.flatMap((y) => [
      element('path', { d: `M0 ${yAt(y)}h${PLOT.width}`, stroke: y === 0 ? '#555' : '#ddd' }),
      label(formatNumber(y), { x: -6, y: yAt(y) + 4, 'text-anchor': 'end' }),
    ]),
    ...lines.map((points, line) =>
      element('polyline', { points: points.map(({ x, y }) => `${xAt(x)},${yAt(y)}`).join(' '), ...strokeOf(line) }),
    ),
  ];
}

/** Panels, two to a row, over one legend, as SVG. chart.js needs a canvas, which Node does not have. */
function lineChart(title: string, names: readonly string[], panels: readonly Panel[]): string {
  const width = CELL.width * Math.min(2, panels.length);
  const legendTop = CELL.height * Math.ceil(panels.length / 2) + LEGEND.height / 2;
  const perRow = Math.floor((width - PLOT.right) / LEGEND.width);
  const height = legendTop + LEGEND.height * Math.ceil(names.length / perRow);
  const at = (x: number, y: number, children: Element[]): Element =>
    element('g', { transform: `translate(${x} ${y})` }, children);
  return svgText(
    title,
    { width, height },
    panels.map((panel, i) => at(CELL.width * (i % 2) + PLOT.left, CELL.height * (i >> 1) + PLOT.top, drawPanel(panel))),
    names.map((name, i) =>
      at(PLOT.right + LEGEND.width * (i % perRow), legendTop + LEGEND.height * Math.floor(i / perRow), [
        element('path', { d: 'M0 0h28', ...strokeOf(i) }),
        element('text', { x: 34, y: 4 }, name),
      ]),
    ),
  );
}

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
