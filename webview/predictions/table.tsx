import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../src/core/base/errors';
import type { PredictionQuery, PredictionRow, PredictionSummary } from '../../src/protocol/types';
import { Button, QuietButton } from '../shared/controls';
import { useKeys } from '../shared/keys';
import { useLoaded } from '../shared/loading';
import { columnsFor } from './columns';
import { Detail } from './detail';
import { Filters } from './filters';
import { Grid, type Span } from './grid';
import { host } from './host';

/** Rows are fetched in whole blocks, with one to spare on each side of those in view. */
const BLOCK_ROWS = 50;

interface TableProps {
  summary: PredictionSummary;
  query: PredictionQuery;
  cursor: number;
  /** Differs whenever the verdicts do. */
  changes: number;
  onQuery: (changed: Partial<PredictionQuery>) => void;
  onCursor: (position: number) => void;
  onMarked: () => void;
}

export function Table({ summary, query, cursor, changes, onQuery, onCursor, onMarked }: TableProps): VNode {
  const [span, setSpan] = useState<Span>({ first: 0, count: 0 });
  const [unsure, setUnsure] = useState(false);
  const [outcome, setOutcome] = useState<{ said?: string; problem?: string }>({});
  const busy = useRef(false);
  const columns = useMemo(() => columnsFor(summary), [summary]);
  const offset = Math.max(0, Math.floor(span.first / BLOCK_ROWS) - 1) * BLOCK_ROWS;
  const count = (Math.ceil(span.count / BLOCK_ROWS) + 3) * BLOCK_ROWS;
  const { value: block, problem } = useLoaded(
    async () => ({ query, ...(await host.rows(query, offset, count)) }),
    [query, offset, count, changes],
  );
  const rowAt = (position: number): PredictionRow | undefined => block?.rows[position - block.offset];
  // The row under the cursor outlasts scrolling away from it, but a key press must not land on a row of an old order.
  const held = useRef<{ row?: PredictionRow; cursor?: number; query?: PredictionQuery }>({});
  if (block?.query === query && rowAt(cursor)) held.current = { row: rowAt(cursor), cursor, query };
  const row = held.current.cursor === cursor && held.current.query === query ? held.current.row : undefined;

  async function act(work: () => Promise<string | undefined>): Promise<void> {
    if (busy.current) return;
    busy.current = true;
    setOutcome(
      await work().then(
        (said) => ({ said }),
        (error) => ({ problem: messageOf(error) }),
      ),
    );
    busy.current = false;
    onMarked();
  }
  const mark = (verdict: 'pass' | 'fail') => (): void =>
    void act(async () => {
      if (!row) return undefined;
      const saved = await host.mark({ id: row.id, verdict, unsure, predicted: row.label, rivals: row.rivals });
      if (!saved) return undefined;
      setUnsure(false);
      onCursor(Math.min(cursor + 1, block!.total - 1));
      return `Marked ${row.id} ${unsure ? 'maybe ' : ''}${verdict === 'pass' ? 'right' : 'wrong'}`;
    });
  const undo = (): void => void act(async () => `Took back ${await host.undo()}`);
  const open = (): void => void (row && host.review(row.id));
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
        onCursor={onCursor}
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
