import { Chart, LogarithmicScale, type ChartConfiguration } from 'chart.js';
import { render, type VNode } from 'preact';
import {
  chartsOf,
  describeCurve,
  showIndicator,
  suitsLogScale,
  type Curve,
  type IndicatorsHost,
  type IndicatorsPage,
  type IndicatorsPageView,
} from '../../src/protocol/indicators';
import { ThemedChart } from '../shared/chart';
import { connect } from '../shared/host';
import { faded, type Theme } from '../shared/theme';
import '../shared/base.css';
import './indicators.css';

Chart.register(LogarithmicScale);

interface Indicator {
  indicator: string;
  curves: Curve[];
}

function chartOf(
  { indicator, curves }: Indicator,
  theme: Theme,
): ChartConfiguration<'line', { x: number; y: number }[]> {
  const colours = [theme.accent, theme.notice, theme.pass, theme.fail];
  const datasets = curves.flatMap(({ title, runs, points }, side) => {
    const colour = colours[side % colours.length];
    const line = (part: 'mean' | 'low' | 'high'): { x: number; y: number }[] =>
      points.map((point) => ({ x: point.epoch, y: point[part] }));
    const edge = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: faded(colour, 0.2) };
    // Dashes keep two curves apart where they coincide, and for those who cannot tell the colours.
    const style = {
      borderColor: colour,
      backgroundColor: 'transparent',
      borderWidth: 2,
      borderDash: side ? [7 / side, 4] : [],
    };
    return [
      { label: title, data: line('mean'), pointRadius: points.length === 1 ? 3 : 0, order: -side - 1, ...style },
      ...(runs > 1
        ? [
            { data: line('high'), fill: '+1', ...edge },
            { data: line('low'), ...edge },
          ]
        : []),
    ];
  });
  return {
    type: 'line',
    data: { datasets },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: { type: 'linear', bounds: 'data', title: { display: true, text: 'Epoch' }, ticks: { precision: 0 } },
        y: {
          type: suitsLogScale(indicator, curves) ? 'logarithmic' : 'linear',
          ticks: { maxTicksLimit: 6, callback: (value) => showIndicator(Number(value)) },
        },
      },
      plugins: {
        legend: {
          align: 'end',
          reverse: true,
          labels: { boxWidth: 22, boxHeight: 0, filter: ({ text }) => Boolean(text) },
          onClick: () => {},
        },
        tooltip: {
          filter: ({ dataset }) => Boolean(dataset.label),
          callbacks: { label: ({ dataset, parsed }) => `${dataset.label}: ${showIndicator(parsed.y!)}` },
        },
      },
    },
  };
}

function Values({ curves }: Indicator): VNode {
  const byEpoch = curves.map(({ points }) => new Map(points.map(({ epoch, mean }) => [epoch, showIndicator(mean)])));
  const epochs = [...new Set(byEpoch.flatMap((values) => [...values.keys()]))].sort((a, b) => a - b);
  return (
    <details>
      <summary>As a table</summary>
      <table>
        <thead>
          <tr>
            <th>Epoch</th>
            {curves.map(({ title }) => (
              <th>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {epochs.map((epoch) => (
            <tr>
              <td>{epoch}</td>
              {byEpoch.map((values) => (
                <td>{values.get(epoch)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Indicators({ title, sides, differences }: IndicatorsPage): VNode {
  return (
    <main class="indicators">
      <h1>{title}</h1>
      {differences.map((sentence) => (
        <p class="fail">{sentence}</p>
      ))}
      {differences.length === 0 && sides.length > 1 && <p class="pass">No difference was found.</p>}
      <p class="muted">
        How each layer's weights change over an epoch. Both indicators go to zero as training converges.
        {sides.some(({ graphs }) => graphs.length > 1) && ' A line is the mean of the runs, and its band their range.'}
      </p>
      <div class="charts">
        {chartsOf(sides).map((chart) => (
          <section key={`${title} ${chart.indicator}`} aria-label={chart.indicator}>
            <h2>{chart.indicator}</h2>
            <ThemedChart
              label={`${chart.indicator}. ${chart.curves.map((curve) => `${curve.title}: ${describeCurve(curve)}.`).join(' ')}`}
              height={220}
              config={(theme) => chartOf(chart, theme)}
            />
            <Values {...chart} />
          </section>
        ))}
      </div>
    </main>
  );
}

const show = (page: IndicatorsPage): void => render(<Indicators {...page} />, document.body);

void connect<IndicatorsHost, IndicatorsPageView>({ show }).page().then(show);
