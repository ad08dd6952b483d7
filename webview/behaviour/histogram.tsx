import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { range } from '../../src/core/base/collections';
import { formatCount } from '../../src/core/base/format';
import { describeBins, edgeOf, type Bins } from '../../src/protocol/histogram';

/** From the bin where a brush began to the one where it is now. */
export type Brush = [anchor: number, head: number];

export const isBrushed = (brush: Brush, bin: number): boolean => bin >= Math.min(...brush) && bin <= Math.max(...brush);

/** A list box of bins. Dragging brushes a range, and so do the arrow keys with Shift. */
export function Histogram(props: {
  label: string;
  bins: Bins;
  series: { title: string; counts: number[] }[];
  tallest: number;
  brush?: Brush;
  onBrush: (brush?: Brush) => void;
}): VNode {
  const { label, bins, series, tallest, brush, onBrush } = props;
  const anchor = useRef<number | undefined>(undefined);
  const within = (bin: number): number => Math.max(0, Math.min(bins.count - 1, bin));
  function onPointer(event: PointerEvent): void {
    const box = event.currentTarget as Element;
    const { left, width } = box.getBoundingClientRect();
    const bin = within(Math.floor(((event.clientX - left) / width) * bins.count));
    if (event.type === 'pointerdown') {
      box.setPointerCapture(event.pointerId);
      anchor.current = event.shiftKey && brush ? brush[0] : bin;
    }
    if (box.hasPointerCapture(event.pointerId)) onBrush([anchor.current!, bin]);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') return onBrush(undefined);
    const from = brush?.[1] ?? -1;
    const wanted = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: Infinity }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const bin = within(wanted);
    onBrush([event.shiftKey && brush ? brush[0] : bin, bin]);
    ((event.currentTarget as Element).children[bin] as HTMLElement).focus();
  }
  return (
    <div class="histogram">
      <p class="muted">
        {label}
        {series.map(({ title }, position) => (
          <span>
            <span class={`swatch series-${position}`} /> {title}
          </span>
        ))}
      </p>
      <div
        class="bins"
        role="listbox"
        aria-label={`Histogram: ${label}`}
        aria-orientation="horizontal"
        aria-multiselectable="true"
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKeyDown}
      >
        {range(bins.count).map((bin) => {
          const counted = series.map(({ title, counts }) => `${formatCount(counts[bin])} in ${title}`).join(', ');
          const name = `${describeBins(bins, bin)}: ${counted}`;
          const isSelected = brush !== undefined && isBrushed(brush, bin);
          return (
            <div
              role="option"
              aria-label={name}
              title={name}
              aria-selected={isSelected}
              tabIndex={bin === (brush?.[1] ?? 0) ? 0 : -1}
            >
              {series.map(({ counts }, position) => (
                <span
                  class={`series-${position}`}
                  style={{ height: counts[bin] && `max(2px, ${(100 * counts[bin]) / tallest}%)` }}
                />
              ))}
            </div>
          );
        })}
      </div>
      <p class="axis muted" aria-hidden="true">
        <span>{edgeOf(bins, 0)}</span>
        <span>tallest bar: {formatCount(tallest)}</span>
        <span>{edgeOf(bins, bins.count - Number(bins.isWhole ?? false))}</span>
      </p>
    </div>
  );
}
