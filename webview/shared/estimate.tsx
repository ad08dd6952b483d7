import type { VNode } from 'preact';
import { formatNumber } from '../../src/core/format';
import type { Interval } from '../../src/core/risk/interval';

/** An estimate, which never goes without its interval. */
export function Estimate(props: { value: Interval; format?: (value: number) => string }): VNode {
  const { value, format = formatNumber } = props;
  return (
    <span class="estimated" title="An estimate, with its 90% interval">
      <b>≈ {format(value.estimate)}</b>{' '}
      <span class="muted">
        (<span class="visually-hidden">90% interval </span>
        {format(value.low)} to {format(value.high)})
      </span>
    </span>
  );
}
