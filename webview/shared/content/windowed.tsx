import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { range } from '../../../src/core/base/collections';

const BLOCK_ROWS = 50;
const USUAL_ROW_PX = 20;
/** Well under the tallest element that a browser lays out. */
const TALLEST_PX = 5_000_000;

interface WindowedProps {
  label: string;
  class: string;
  rowCount: number;
  draw: (top: number, bottom: number) => ComponentChildren;
  /** Whenever `token` changes, this row is drawn, and the element of class `target` is scrolled to. */
  reveal?: { row: number; token: unknown };
}

/** Scrolls through any number of rows of any height, and draws only the block in view and its two neighbours. */
export function Windowed({ label, class: style, rowCount, draw, reveal }: WindowedProps): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const view = useRef<{ centre: number; token?: unknown; settle?: () => void }>({ centre: 0 }).current;
  const [, redraw] = useState({});
  const blocks = Math.ceil(rowCount / BLOCK_ROWS);
  const blockPx = Math.min(BLOCK_ROWS * USUAL_ROW_PX, TALLEST_PX / blocks);
  const blockElement = (block: number): HTMLElement | null =>
    scroller.current!.querySelector(`[data-block="${block}"]`);

  if (reveal && reveal.token !== view.token) {
    view.centre = Math.floor(reveal.row / BLOCK_ROWS);
    view.settle = () => scrollToTarget(scroller.current!);
  }
  view.token = reveal?.token;
  const first = Math.max(0, view.centre - 1);
  const isOpening = !scroller.current;
  const drawn = range(Math.min(blocks, view.centre + 2) - first).map((i) => first + i);
  // Laying out rows is most of the wait for a new text, so those out of sight come after the first paint.
  const inSight = isOpening ? rowsInSight(rowCount, reveal?.row ?? 0) : { top: 0, bottom: rowCount };
  useEffect(() => {
    if (inSight.bottom - inSight.top === rowCount) return;
    const box = scroller.current!;
    const targetTop = (): number => box.querySelector('.target')?.getBoundingClientRect().top ?? 0;
    const before = targetTop();
    if (inSight.top > 0) view.settle ??= () => (box.scrollTop += targetTop() - before);
    redraw({});
  }, []);

  useLayoutEffect(() => {
    view.settle?.();
    view.settle = undefined;
  });

  function moveTo(centre: number, settle: () => void): void {
    Object.assign(view, { centre: Math.max(0, Math.min(blocks - 1, centre)), settle });
    redraw({});
  }

  const toEdge = (top: number): void => moveTo(top && blocks, () => scroller.current!.scrollTo({ top }));

  function follow(): void {
    const box = scroller.current!;
    if (view.settle || isOpening || drawn.length === blocks) return;
    const middle = box.scrollTop + box.clientHeight / 2;
    const inView = drawn.find((block) => {
      const { offsetTop, offsetHeight } = blockElement(block)!;
      return middle >= offsetTop && middle < offsetTop + offsetHeight;
    });
    if (inView === view.centre) return;
    const fromEnd = box.scrollHeight - middle;
    if (inView === undefined && fromEnd <= box.clientHeight / 2 + 1) return toEdge(2 * TALLEST_PX);
    if (inView === undefined && box.scrollTop === 0) return toEdge(0);
    // Blocks not drawn have a guessed height, so the one in view is held in place while others come and go.
    const above = middle < blockElement(first)!.offsetTop;
    const block = inView ?? Math.floor(above ? middle / blockPx : blocks - fromEnd / blockPx);
    const offset = inView === undefined ? 0 : box.scrollTop - blockElement(inView)!.offsetTop;
    moveTo(block, () => (box.scrollTop = blockElement(view.centre)!.offsetTop + offset));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    toEdge(event.key === 'Home' ? 0 : 2 * TALLEST_PX);
  }

  return (
    <div
      ref={scroller}
      class={`scroller ${style}`}
      role="group"
      aria-label={label}
      tabIndex={0}
      onScroll={follow}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${first * blockPx}px` }} />
      {drawn.map((block) => {
        const top = Math.max(inSight.top, block * BLOCK_ROWS);
        const bottom = Math.min(inSight.bottom, (block + 1) * BLOCK_ROWS);
        return (
          <div key={block} data-block={block}>
            {top < bottom && draw(top, bottom)}
          </div>
        );
      })}
      <div style={{ height: `${(blocks - first - drawn.length) * blockPx}px` }} />
    </div>
  );
}

/** Enough rows to fill the window once `row` is scrolled to. */
function rowsInSight(rowCount: number, row: number): { top: number; bottom: number } {
  const count = Math.ceil(innerHeight / USUAL_ROW_PX);
  const top = row < count / 2 ? 0 : Math.max(0, Math.min(rowCount - count, row - Math.ceil(count / 3)));
  return { top, bottom: Math.min(rowCount, top + count) };
}

/** Scrolls this box alone, and only if the target is out of sight. */
function scrollToTarget(box: HTMLElement): void {
  const target = box.querySelector('.target')?.getBoundingClientRect();
  if (!target) return;
  const { top, bottom, left, right, height, width } = box.getBoundingClientRect();
  if (target.top < top || target.bottom > bottom - USUAL_ROW_PX) box.scrollTop += target.top - top - height / 3;
  if (target.left < left || target.right > right) box.scrollLeft += target.left - left - width / 3;
}
