import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import type { PredictionQuery, PredictionRow, PredictionSummary } from '../../src/protocol/types';
import { Button, QuietButton } from '../shared/controls';
import { isCancellation } from '../shared/host';
import { useKeys } from '../shared/keys';
import { useLoaded } from '../shared/loading';
import { columnsFor } from './columns';
import { Detail } from './detail';
import { Filters } from './filters';
import { Grid, type Span } from './grid';
import { host } from './host';

/** Rows are fetched in whole blocks, with one to spare on each side of those in view. */
const BLOCK_ROWS = 50;

/** The cursor is on an execution, and follows it when the order changes. */
export interface Cursor {
  /** The position where it was last seen. */
  cursor: number;
  /** Unset until the row at that position has loaded. */
  id?: string;
}

interface TableProps extends Cursor {
  summary: PredictionSummary;
  query: PredictionQuery;
  /** Differs whenever the verdicts do. */
  changes: number;
  onQuery: (changed: Partial<PredictionQuery>) => void;
  onCursor: (cursor: Cursor) => void;
  onMarked: () => void;
}

export function Table({ summary, query, cursor, id, changes, onQuery, onCursor, onMarked }: TableProps): VNode {
  const [span, setSpan] = useState<Span>({ first: 0, count: 0 });
  const [unsure, setUnsure] = useState(false);
  const [outcome, setOutcome] = useState<{ said?: string; problem?: string }>({});
  const [searches, setSearches] = useState(0);
  const busy = useRef(false);
  const columns = useMemo(() => columnsFor(summary), [summary]);
  const offset = Math.max(0, Math.floor(span.first / BLOCK_ROWS) - 1) * BLOCK_ROWS;
  const count = (Math.ceil(span.count / BLOCK_ROWS) + 3) * BLOCK_ROWS;
  const { value: block, problem } = useLoaded(
    async () => ({ query, sought: id, ...(await host.rows({ query, offset, count, sought: id })) }),
    [query, offset, count, changes, searches],
  );
  const rowAt = (position: number): PredictionRow | undefined => block?.rows[position - block.offset];
  const isCurrent = block?.query === query;
  const moveTo = (position: number): void =>
    onCursor({ cursor: position, id: isCurrent ? rowAt(position)?.id : undefined });
  // Finds the cursor's execution among the rows at hand, or else has the engine find it.
  useLayoutEffect(() => {
    if (!isCurrent) return;
    const near = block.rows.findIndex((row) => row.id === id);
    if (id === undefined) moveTo(cursor);
    else if (near >= 0) moveTo(block.offset + near);
    else if (block.sought !== id) setSearches(searches + 1);
    else if (block.position === undefined) moveTo(0);
    else onCursor({ cursor: block.position, id });
  }, [block, id]);
  // The row under the cursor outlasts scrolling away from it, but a key press must not land on any other.
  const held = useRef<PredictionRow>(undefined);
  if (rowAt(cursor)?.id === id) held.current = rowAt(cursor);
  const row = held.current?.id === id ? held.current : undefined;

  async function act(work: () => Promise<string | undefined>): Promise<void> {
    if (busy.current) return;
    busy.current = true;
    setOutcome(
      await work().then(
        (said) => ({ said }),
        (error) => (isCancellation(error) ? {} : { problem: messageOf(error) }),
      ),
    );
    busy.current = false;
    onMarked();
  }
  const mark = (verdict: 'pass' | 'fail') => (): void =>
    void act(async () => {
      if (!row) return undefined;
      await host.mark({ id: row.id, verdict, unsure, predicted: row.label, rivals: row.rivals });
      setUnsure(false);
      moveTo(Math.min(cursor + 1, block!.total - 1));
      return `Marked ${row.id} ${unsure ? 'maybe ' : ''}${verdict === 'pass' ? 'right' : 'wrong'}`;
    });
  const undo = (): void =>
    void act(async () => {
      const undone = await host.undo();
      onCursor({ cursor, id: undone.id ?? id });
      return `Took back ${undone.what}`;
    });
  // An Enter that follows F at once is meant for the question, which may not be open yet.
  const open = (): void => void (row && !busy.current && host.review(row.id));
  useKeys({ p: mark('pass'), f: mark('fail'), '?': () => setUnsure(!unsure), u: undo });

  return (
    <>
      <Filters query={query} labels={summary.labels} total={block?.total} onChange={onQuery} />
      {(problem ?? outcome.problem) && (
        <p class="alert" role="alert">
          {problem ?? outcome.problem}
        </p>
      )}
      <Grid
        columns={columns}
        query={query}
        total={block?.total ?? cursor + 1}
        span={span}
        cursor={cursor}
        rowAt={rowAt}
        onSpan={setSpan}
        onCursor={moveTo}
        onSort={(sort) => onQuery({ sort, reverse: sort === query.sort && !query.reverse })}
        onOpen={open}
      />
      {row ? (
        <Detail row={row} />
      ) : (
        <p class="detail note">{block?.total === 0 && 'No prediction passes these filters.'}</p>
      )}
      <div class="toolbar marks">
        <Button shortcut="P" unavailable={!row} onClick={mark('pass')}>
          Pass
        </Button>
        <Button shortcut="F" unavailable={!row} onClick={mark('fail')}>
          Fail
        </Button>
        <QuietButton shortcut="?" pressed={unsure} onClick={() => setUnsure(!unsure)}>
          Unsure
        </QuietButton>
        <QuietButton shortcut="U" icon="discard" onClick={undo}>
          Undo
        </QuietButton>
        <QuietButton icon="eye" title="Enter, on a row" onClick={open}>
          Open in review
        </QuietButton>
        <span class="muted count" role="status">
          {outcome.said}
        </span>
      </div>
    </>
  );
}
