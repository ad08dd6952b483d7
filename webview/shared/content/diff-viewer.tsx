import type { VNode } from 'preact';
import { memoize } from '../../../src/core/base/collections';
import { Alignment, type Stretch } from './alignment';
import type { Pair } from './changes';
import { layoutOf, Row, type Pointers, type TextContent, type TextOptions } from './row';
import type { Span } from './spans';
import { textStyle } from './text';
import { Windowed } from './windowed';

const alignmentOf = memoize((before: TextContent) =>
  memoize((after: TextContent) => new Alignment([layoutOf(before).rows, layoutOf(after).rows])),
);

export interface Place {
  content: TextContent;
  span: Span;
}

/** The first row of each stretch that differs in more than spacing. */
export function changedPlaces(contents: Pair<TextContent>): Place[] {
  const { stretches, rows } = alignmentOf(contents[0])(contents[1]);
  return stretches
    .filter(({ matched }) => !matched)
    .map(({ first, count }) => {
      const side = count[1] > 0 ? 1 : 0;
      return { content: contents[side], span: rows[side].span(first[side]) };
    });
}

interface DiffProps {
  label: string;
  contents: Pair<TextContent>;
  pointers: Pair<Pointers | undefined>;
  options: TextOptions;
}

/** Two texts side by side with their lines matched, or one above the other where there is no room. */
export function DiffViewer({ label, contents, pointers, options }: DiffProps): VNode {
  const alignment = alignmentOf(contents[0])(contents[1]);
  const { rows } = alignment;
  const targetSide = pointers[1]?.target ? 1 : 0;
  const target = pointers[targetSide]?.target;

  const drawPair = (stretch: Stretch, sides: Pair<number[]>, kind: string): VNode => (
    <div class={`pair ${kind}`}>
      {sides.map((shown, side) => (
        <div class={side === 0 ? 'before' : 'after'}>
          {shown.map((row) => (
            <Row
              content={contents[side]}
              row={row}
              pointers={{ ...pointers[side], target: side === targetSide ? target : undefined }}
              options={options}
              changes={alignment.changes(stretch, side, row)}
            />
          ))}
        </div>
      ))}
    </div>
  );
  const draw = (top: number, bottom: number): VNode[] =>
    alignment.between(top, bottom).flatMap(({ stretch, rows: [before, after] }) => {
      if (!stretch.matched) return drawPair(stretch, [before, after], 'different');
      return before.map((row, i) =>
        drawPair(stretch, [[row], [after[i]]], rows[0].textOf(row) === rows[1].textOf(after[i]) ? 'same' : 'alike'),
      );
    });

  return (
    <>
      {contents[0].text === contents[1].text && <p class="note">The two are identical.</p>}
      {alignment.isRough && <p class="note">They differ too much to line up here, so lines are paired by position.</p>}
      <Windowed
        label={label}
        class={`diff ${textStyle(true, ...contents)}`}
        rowCount={alignment.height}
        reveal={
          target && { row: alignment.positionOf(targetSide, rows[targetSide].rowAt(target.start)), token: target }
        }
        draw={draw}
      />
    </>
  );
}
