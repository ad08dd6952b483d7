import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatNumber, plural } from '../../src/core/base/format';
import { describeBehaviour, formatSigned, type TestView } from '../../src/protocol/behaviour';
import { detailsOf } from '../../src/protocol/checks';
import { binOf, binsOf, countsIn, describeBins, plottedValue, seriesOf, type Bins } from '../../src/protocol/histogram';
import type { BehaviourTest, CheckResult, CheckStatus, Measurement } from '../../src/protocol/types';
import { Icon, QuietButton } from '../shared/controls';
import { useLoaded } from '../shared/loading';
import { Histogram, isBrushed, type Brush } from './histogram';
import { host } from './host';

const AT_A_TIME = 20;
const STATUSES: Record<CheckStatus, [title: string, icon: string, style: string]> = {
  passed: ['Passed', 'pass', 'pass'],
  failed: ['Failed', 'error', 'fail'],
  inconclusive: ['Inconclusive', 'question', 'notice'],
  error: ['Error', 'warning', 'fail'],
};

const formatTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function ExampleList(props: { title: string; measurements: Measurement[]; onOpen: (id: string) => void }): VNode {
  const { title, measurements, onOpen } = props;
  const [count, setCount] = useState(AT_A_TIME);
  const shown = measurements.toSorted((a, b) => plottedValue(a) - plottedValue(b)).slice(0, count);
  const ids = shown.map(({ id }) => id);
  const { value: examples = [] } = useLoaded(() => host.examples(ids), [JSON.stringify(ids)]);
  return (
    <>
      <p aria-live="polite">
        {plural(measurements.length, 'example')} {title}
      </p>
      <ul>
        {shown.map(({ id, value, after, isAgainst }) => (
          <li>
            <button type="button" class="example" onClick={() => onOpen(id)}>
              <span class={`swatch series-${Number(isAgainst ?? 0)}`} /> <b>{id}</b> {formatNumber(value)}
              {after !== undefined && ` → ${formatNumber(after)} (${formatSigned(after - value)})`}{' '}
              <span class="muted">{examples.find((example) => example.id === id)?.excerpt}</span>
            </button>
          </li>
        ))}
      </ul>
      {measurements.length > count && <QuietButton onClick={() => setCount(count + AT_A_TIME)}>Show more</QuietButton>}
    </>
  );
}

/** Versions share their bins and their brush, so that they can be compared by eye. */
function Outcomes({
  test,
  versions,
}: {
  test: BehaviourTest;
  versions: { title: string; result?: CheckResult; isOutdated?: boolean }[];
}): VNode {
  const bins = binsOf(
    test,
    versions.map(({ result }) => result),
  );
  const shape = useMemo(() => bins, [bins.start, bins.width, bins.count]);
  const [brushed, setBrushed] = useState<{ shape: Bins; brush?: Brush }>();
  const brush = brushed?.shape === shape ? brushed.brush : undefined;
  const series = versions.map(({ result }) =>
    seriesOf(test, result).map(({ title, members }) => ({ title, counts: countsIn(bins, members.map(plottedValue)) })),
  );
  const tallest = Math.max(...series.flat().flatMap(({ counts }) => counts));
  const isOfLabel = test.expect === 'output' && test.label !== undefined;
  const label = test.transform
    ? 'Change in each example'
    : isOfLabel
      ? `Probability of "${test.label}"`
      : 'Value of each example';
  return (
    <div class="versions">
      {versions.map(({ title, result, isOutdated }, position) => {
        const [status, icon, style] = result ? STATUSES[result.status] : ['Not run', 'circle-large', 'muted'];
        const measurements = detailsOf(result)?.measurements ?? [];
        return (
          <div role="group" aria-label={title}>
            {versions.length > 1 && <h3>{title}</h3>}
            <p>
              <b class={isOutdated ? 'muted' : style}>
                <Icon name={isOutdated ? 'history' : icon} />{' '}
                {isOutdated ? `Outdated (${status.toLowerCase()})` : status}.
              </b>{' '}
              {[result?.summary, ...(result?.notes ?? [])].join(' ')}{' '}
              {result && <span class="muted">Run on {formatTime(result.endedAt)}.</span>}
            </p>
            {measurements.length > 0 && (
              <Histogram
                {...{ label, bins, tallest, brush }}
                series={series[position]}
                onBrush={(to) => setBrushed({ shape, brush: to })}
              />
            )}
            {brush && measurements.length > 0 && (
              <ExampleList
                title={`at ${describeBins(bins, Math.min(...brush), Math.max(...brush))}`}
                measurements={measurements.filter((one) => isBrushed(brush, binOf(bins, plottedValue(one))))}
                onOpen={(id) => void host.open(test.name, id)}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

export function TestCard(props: {
  view: TestView;
  other?: { title: string; result?: CheckResult };
  onRun: () => void;
  onEdit: () => void;
  onDelete: () => void;
}): VNode {
  const { view, other } = props;
  const { test, last, outdated } = view;
  return (
    <section class="test" aria-label={test.name}>
      <div class="controls">
        <h2>{test.name}</h2>
        <QuietButton icon="play" onClick={props.onRun}>
          Run
        </QuietButton>
        <QuietButton icon="edit" onClick={props.onEdit}>
          Edit
        </QuietButton>
        <QuietButton icon="trash" title="Delete" onClick={props.onDelete} />
      </div>
      <p class="sentence">{describeBehaviour(test)}</p>
      {outdated && <p class="notice">{outdated} Run it again.</p>}
      <Outcomes
        test={test}
        versions={[
          { title: 'This version', result: last, isOutdated: outdated !== undefined },
          ...(other ? [other] : []),
        ]}
      />
    </section>
  );
}
