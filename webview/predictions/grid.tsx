import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { range } from '../../src/core/base/collections';
import type { PredictionQuery, PredictionRow } from '../../src/protocol/types';
import { Icon } from '../shared/controls';
import type { Column } from './columns';

const ROW_PX = 26;
/** Drawn above and below those in view. */
const SPARE_ROWS = 8;

/** The rows in view. */
export interface Span {
  first: number;
  count: number;
}

interface GridProps {
  columns: Column[];
  query: PredictionQuery;
  total: number;
  span: Span;
  cursor: number;
  rowAt: (position: number) => PredictionRow | undefined;
  onSpan: (span: Span) => void;
  onCursor: (position: number) => void;
  onSort: (sort: PredictionQuery['sort']) => void;
  onOpen: () => void;
}

function Heading({
  column: { title, help, sort },
  query,
  onSort,
}: { column: Column } & Pick<GridProps, 'query' | 'onSort'>): VNode {
  const sorted = sort === query.sort;
  // Priority and history put their highest first.
  const falling = (sort === 'priority' || sort === 'changed' || sort === 'similarity') !== Boolean(query.reverse);
  return (
    <div role="columnheader" title={help} aria-sort={sorted ? (falling ? 'descending' : 'ascending') : undefined}>
      {sort ? (
        <button type="button" onClick={() => onSort(sort)}>
          {title}
          {sorted && <Icon name={falling ? 'chevron-down' : 'chevron-up'} />}
        </button>
      ) : (
        title
      )}
    </div>
  );
}

/** Rows are all of one height, so only those in view need exist, however many there are. */
export function Grid({
  columns,
  query,
  total,
  span,
  cursor,
  rowAt,
  onSpan,
  onCursor,
  onSort,
  onOpen,
}: GridProps): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  function measure(): void {
    const { scrollTop, clientHeight } = scroller.current!;
    onSpan({ first: Math.floor(scrollTop / ROW_PX), count: Math.ceil(clientHeight / ROW_PX) });
  }
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current!);
    // The arrow keys should work whenever the page has the focus and no control of it has.
    const takeFocus = (): void => void (document.activeElement === document.body && scroller.current!.focus());
    if (document.hasFocus()) takeFocus();
    window.addEventListener('focus', takeFocus);
    return () => {
      observer.disconnect();
      window.removeEventListener('focus', takeFocus);
    };
  }, []);
  useLayoutEffect(() => {
    const box = scroller.current!;
    // The heading takes the height of one row.
    box.scrollTop = Math.max(Math.min(box.scrollTop, cursor * ROW_PX), (cursor + 2) * ROW_PX - box.clientHeight);
  }, [cursor, query]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== scroller.current || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') return onOpen();
    const page = Math.max(1, span.count - 2);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: total, Home: -total }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    onCursor(Math.max(0, Math.min(total - 1, cursor + step)));
  }

  const top = Math.max(0, span.first - SPARE_ROWS);
  const drawn = range(Math.max(0, Math.min(total, span.first + span.count + SPARE_ROWS) - top)).map((i) => top + i);
  return (
    <div
      ref={scroller}
      class="grid"
      role="grid"
      aria-label="Predictions"
      aria-rowcount={total + 1}
      aria-activedescendant={drawn.includes(cursor) ? `row-${cursor}` : undefined}
      tabIndex={0}
      style={{ '--columns': columns.map(({ width }) => width).join(' '), '--row': `${ROW_PX}px` }}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div role="row" class="heading" aria-rowindex={1}>
        {columns.map((column) => (
          <Heading column={column} query={query} onSort={onSort} />
        ))}
      </div>
      <div role="rowgroup" style={{ height: `${total * ROW_PX}px`, paddingTop: `${top * ROW_PX}px` }}>
        {drawn.map((position) => {
          const row = rowAt(position);
          return (
            <div
              key={position}
              id={`row-${position}`}
              role="row"
              aria-rowindex={position + 2}
              aria-selected={position === cursor}
              onClick={() => onCursor(position)}
              onDblClick={onOpen}
            >
              {columns.map(({ cell }) => (
                <div role="gridcell">{row && cell(row)}</div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
