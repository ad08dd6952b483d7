import type { ChartConfiguration } from 'chart.js';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { formatInterval, formatShare } from '../../src/core/base/format';
import type { Interval } from '../../src/core/base/statistics';
import { endingAt, type DashboardOverview, type Point } from '../../src/protocol/dashboard';
import { ThemedChart } from '../shared/chart';
import { Estimate } from '../shared/controls';
import { Pending, useLoaded } from '../shared/loading';
import { faded, type Theme } from '../shared/theme';
import { host } from './host';

function chartOf(points: Point[], theme: Theme): ChartConfiguration<'line', { x: number; y: number }[]> {
  const line = (part: keyof Interval): { x: number; y: number }[] =>
    points.map(({ costShare, risk }) => ({ x: costShare, y: risk[part] }));
  const edge = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: faded(theme.accent, 0.2) };
  // The first intervals are so wide that they would flatten all that follows.
  const settled = points.slice(Math.floor(points.length / 4));
  const top = Math.max(...settled.map(({ risk }) => risk.high), ...points.map(({ risk }) => risk.estimate));
  return {
    type: 'line',
    data: {
      datasets: [
        {
          label: 'Estimate',
          data: line('estimate'),
          borderColor: theme.accent,
          backgroundColor: 'transparent',
          borderWidth: 2,
          borderDash: [5, 3],
          pointRadius: points.length === 1 ? 3 : 0,
        },
        { label: '90% interval', data: line('high'), fill: '+1', ...edge },
        { data: line('low'), ...edge },
      ],
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: {
          type: 'linear',
          min: 0,
          title: { display: true, text: 'Review cost spent' },
          ticks: { maxTicksLimit: 7, format: { style: 'percent', maximumSignificantDigits: 3 } },
        },
        y: {
          min: 0,
          max: top * 1.05 || undefined,
          ticks: { includeBounds: false },
          title: { display: true, text: 'Risk' },
        },
      },
      plugins: {
        legend: { align: 'end', labels: { boxWidth: 14, filter: ({ text }) => Boolean(text) }, onClick: () => {} },
        tooltip: {
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            title: ([item]) => item && `After ${formatShare(item.parsed.x!)} of the review cost`,
            label: ({ dataIndex }) => formatInterval(points[dataIndex].risk),
          },
        },
      },
    },
  };
}

export function History({ overview }: { overview: DashboardOverview }): VNode {
  const { strategy, stamp, edits, reviewedCostShare: costShare, risk } = overview;
  // A replay is slow, so the line grows from each new overview, until something revises its earlier points.
  const replayed = useLoaded(() => host.history(), [strategy, stamp, edits]);
  const line = useMemo((): { points: Point[] } => ({ points: replayed.value ?? [] }), [replayed.value]);
  const points = (line.points = endingAt(line.points, { costShare, risk }));
  return (
    <section aria-label="Estimate against cost">
      <h2>Estimate against cost</h2>
      {!replayed.value ? (
        <Pending loaded={replayed} doing="Replaying the review" />
      ) : points.length === 0 ? (
        <p class="muted">The line begins with the first verdict.</p>
      ) : (
        <>
          <ThemedChart
            label={`After ${formatShare(costShare)} of the review cost, the estimated risk is ${formatInterval(risk)}.`}
            height={280}
            config={(theme) => chartOf(points, theme)}
          />
          <details>
            <summary>As a table</summary>
            <table>
              <thead>
                <tr>
                  <th>Review cost spent</th>
                  <th>Risk</th>
                </tr>
              </thead>
              <tbody>
                {points.map((point) => (
                  <tr>
                    <td>{formatShare(point.costShare)}</td>
                    <td>
                      <Estimate value={point.risk} />
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        </>
      )}
    </section>
  );
}
