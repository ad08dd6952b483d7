import type { ChartConfiguration, Plugin } from 'chart.js';
import type { VNode } from 'preact';
import { formatCount, formatInterval, formatNumber, plural, regionName } from '../../src/core/base/format';
import type { Interval } from '../../src/core/base/statistics';
import type { RegionSummary } from '../../src/protocol/types';
import { hatched, ThemedChart } from '../shared/chart';
import { Estimate } from '../shared/controls';
import { faded, type Theme } from '../shared/theme';
import { host } from './host';

const MOST_BARS = 12;
const LONGEST_LABEL = 28;

/** A region's risk, shared out among its failures by how they are known. */
function parts({ risk, estimatedFailures, confirmedCount, machineCheckedCount }: RegionSummary): number[] {
  const all = Math.max(estimatedFailures, confirmedCount + machineCheckedCount, 1);
  const counts = [confirmedCount, machineCheckedCount, all - confirmedCount - machineCheckedCount];
  return counts.map((count) => (risk.estimate * count) / all);
}

/** Draws the intervals that the first data set carries. */
const whiskers = (colour: string): Plugin<'bar'> => ({
  id: 'whiskers',
  afterDatasetsDraw({ ctx, scales, data }) {
    ctx.strokeStyle = colour;
    ctx.lineWidth = 1;
    (data.datasets[0] as { intervals?: Interval[] }).intervals?.forEach(({ low, high }, row) => {
      const [left, right] = [low, high].map((value) => scales.x.getPixelForValue(value));
      const y = scales.y.getPixelForValue(row);
      ctx.stroke(new Path2D(`M${left} ${y - 4}v8m0 -4H${right}m0 -4v8`));
    });
  },
});

function chartOf(regions: RegionSummary[], theme: Theme): ChartConfiguration<'bar'> {
  const names = regions.map(({ symptoms }) => regionName(symptoms));
  const intervals = regions.map(({ risk }) => risk);
  const datasets = [
    { label: 'Confirmed', backgroundColor: theme.fail, intervals },
    { label: 'Machine-checked', backgroundColor: faded(theme.notice, 0.6) },
    { label: 'Estimated', backgroundColor: hatched(faded(theme.fail, 0.7)), borderColor: theme.fail, borderWidth: 1 },
  ]
    .map((dataset, part) => ({ ...dataset, data: regions.map((region) => parts(region)[part]), maxBarThickness: 18 }))
    .filter((_, part) => part !== 1 || regions.some(({ machineCheckedCount }) => machineCheckedCount > 0));
  const shortened = (name: string): string =>
    name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
  return {
    type: 'bar',
    data: { labels: names, datasets },
    plugins: [whiskers(theme.text)],
    options: {
      indexAxis: 'y',
      interaction: { mode: 'index', axis: 'y', intersect: false },
      scales: {
        x: {
          stacked: true,
          suggestedMax: Math.max(...intervals.map(({ high }) => high)),
          title: { display: true, text: 'Risk, with its 90% interval' },
        },
        y: {
          stacked: true,
          grid: { display: false },
          ticks: {
            autoSkip: false,
            callback: (_, row) =>
              regions[row].symptoms.length === 2
                ? regions[row].symptoms.map((name, i) => shortened(i ? `+ ${name}` : name))
                : shortened(names[row]),
          },
        },
      },
      plugins: {
        legend: { align: 'end', labels: { boxWidth: 14 }, onClick: () => {} },
        tooltip: {
          callbacks: {
            label: ({ dataset, parsed }) => `${dataset.label}: ${formatNumber(parsed.x!)}`,
            footer: ([{ dataIndex }]) => formatInterval(intervals[dataIndex]),
          },
        },
      },
    },
  };
}

function RegionRow({ region }: { region: RegionSummary }): VNode {
  const { symptoms, severity, status, accepted, confirmedCount, machineCheckedCount, estimatedFailures, risk } = region;
  return (
    <tr>
      <th scope="row">
        <button class="link" title="Work through this region" onClick={() => void host.reviewRegion(symptoms)}>
          {regionName(symptoms)}
        </button>
        {status !== 'open' && <span class={status === 'fixed' ? 'pass' : 'fail'}> {status}</span>}
        {accepted !== undefined && <span class="muted"> accepted</span>}
      </th>
      <td>{severity}</td>
      <td>
        {formatCount(confirmedCount)}
        {machineCheckedCount > 0 && <div class="muted">+ {formatCount(machineCheckedCount)} machine-checked</div>}
      </td>
      <td class="estimated">≈ {formatCount(estimatedFailures)}</td>
      <td>
        <Estimate value={risk} />
      </td>
    </tr>
  );
}

export function Regions({ regions }: { regions: RegionSummary[] }): VNode {
  const charted = regions.filter(({ status }) => status !== 'fixed').slice(0, MOST_BARS);
  return (
    <section aria-label="Risk by region">
      <h2>Risk by region</h2>
      {regions.length === 0 && (
        <p class="muted">No failure has been seen yet. The interval above says how much may be hidden.</p>
      )}
      {charted.length > 0 && (
        <ThemedChart
          label={`Risk of ${plural(charted.length, 'region')}, led by ${regionName(charted[0].symptoms)}. The table below has the figures.`}
          height={96 + 30 * charted.length}
          config={(theme) => chartOf(charted, theme)}
        />
      )}
      {regions.length > 0 && (
        <div class="table" role="group" aria-label="Regions" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>Region</th>
                <th>Severity</th>
                <th>Confirmed</th>
                <th>Failures</th>
                <th>Risk</th>
              </tr>
            </thead>
            <tbody>
              {regions.map((region) => (
                <RegionRow key={JSON.stringify(region.symptoms)} region={region} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
