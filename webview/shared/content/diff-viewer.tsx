import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Alignment, type Stretch } from './alignment';
import type { Pair } from './changes';
import { layoutOf, Row, type Pointers, type TextContent, type TextOptions } from './row';
import type { Span } from './spans';
import { textStyle } from './viewer';
import { Windowed } from './windowed';

function useAlignment([before, after]: Pair<TextContent>): Alignment {
  return useMemo(() => new Alignment([layoutOf(before).rows, layoutOf(after).rows]), [before, after]);
}

interface DiffProps {
  label: string;
  contents: Pair<TextContent>;
  pointers: Pair<Pointers | undefined>;
  options: TextOptions;
}

/** Two texts side by side with their lines matched, or one above the other where there is no room. */
export function DiffViewer({ label, contents, pointers, options }: DiffProps): VNode {
  const alignment = useAlignment(contents);
  const { rows } = alignment;
  // With nothing pointed out, the eye is taken to the first change.
  const firstChange = useMemo((): Pair<Span | undefined> => {
    const { first, count } = alignment.stretches.find(({ matched }) => !matched) ?? {};
    if (!first || !count) return [undefined, undefined];
    return count[1] > 0 ? [undefined, rows[1].span(first[1])] : [rows[0].span(first[0]), undefined];
  }, [alignment]);
  const targets = pointers.some((side) => side?.target) ? pointers.map((side) => side?.target) : firstChange;
  const targetSide = targets[1] ? 1 : 0;
  const target = targets[targetSide];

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
