import { h, type VNode } from 'preact';
import { render } from 'preact-render-to-string';
import { revealInvisible } from '../../core/base/format';
import type { Block, Cell } from '../../core/report/outline';

const STYLE = `
:root { color-scheme: light dark; --rule: #8884; --bar: light-dark(#b3261e, #f2857c); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1.25rem; overflow-wrap: anywhere; }
h1 { font-size: 1.7rem; }
h2 { font-size: 1.25rem; margin-top: 2.2rem; border-bottom: 1px solid var(--rule); }
h3 { font-size: 1.05rem; margin: 1.8rem 0 0; }
p { margin: .45rem 0; }
table { border-collapse: collapse; width: 100%; margin: .8rem 0; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid var(--rule); max-width: 22rem; }
th { font-size: .85rem; vertical-align: bottom; }
.numeric { text-align: right; white-space: nowrap; width: 1%; }
th.numeric { white-space: normal; }
pre { white-space: pre-wrap; font-size: .85rem; border: 1px solid var(--rule); border-radius: 4px; padding: .6rem; margin: 0; }
svg { display: block; width: 11rem; height: 10px; overflow: visible; stroke: var(--bar); fill: var(--bar); }
svg .estimated { fill-opacity: .15; stroke-dasharray: 2 2; }
svg line { stroke: currentColor; }
.key { font-size: .85rem; }
@media screen and (max-width: 44rem) {
  .wide thead { display: none; }
  .wide tr { display: flex; flex-wrap: wrap; gap: .1rem 1rem; padding: .5rem 0; border-bottom: 1px solid var(--rule); }
  .wide td { border: 0; padding: 0; width: auto; }
  .wide td::before { content: attr(data-column) " "; font-size: .85rem; font-weight: bold; }
  td { overflow-wrap: anywhere; }
}
@media print {
  :root { color-scheme: light; }
  body { font-size: 10pt; margin: 0; max-width: none; }
  h2, h3 { break-after: avoid; }
  tr { break-inside: avoid; }
}`;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
/** On a narrow screen, a table with more columns shows each row as a block. */
const NARROW_COLUMNS = 3;
const BAR_KEY = 'Solid bars are confirmed risk, dashed bars the estimate, and lines the 90% interval.';

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

function cellContent(cell: Cell): (string | VNode<object>)[] {
  if (typeof cell === 'string') return [revealInvisible(cell)];
  const { confirmed, estimate, low, high } = cell.bar;
  const picture = h('svg', { 'aria-hidden': true }, [
    h('rect', { class: 'estimated', width: percent(estimate), height: 10 }),
    h('rect', { width: percent(confirmed), height: 10 }),
    h('line', { x1: percent(low), x2: percent(high), y1: 5, y2: 5 }),
  ]);
  return [revealInvisible(cell.text), picture as VNode<object>];
}

function element(block: Block): unknown {
  switch (block.kind) {
    case 'heading':
      return h(`h${block.level}`, null, revealInvisible(block.text));
    case 'paragraph':
      return h('p', null, block.label && h('strong', null, `${block.label}: `), revealInvisible(block.text));
    case 'code':
      return h('pre', null, revealInvisible(block.text));
    case 'table': {
      const align = (column: number): { class?: string } => (block.columns[column].numeric ? { class: 'numeric' } : {});
      const head = h(
        'tr',
        null,
        block.columns.map(({ title }, column) => h('th', { scope: 'col', ...align(column) }, title)),
      );
      const rows = block.rows.map((cells) =>
        h(
          'tr',
          null,
          cells.map((cell, column) =>
            h('td', { ...align(column), 'data-column': block.columns[column].title }, cellContent(cell)),
          ),
        ),
      );
      const hasBars = block.rows[0].some((cell) => typeof cell !== 'string');
      return [
        h(
          'table',
          block.columns.length > NARROW_COLUMNS ? { class: 'wide' } : null,
          h('thead', null, head),
          h('tbody', null, rows),
        ),
        hasBars && h('p', { class: 'key' }, BAR_KEY),
      ];
    }
  }
}

/** One file that runs no script and loads nothing. */
export function toHtml(title: string, blocks: readonly Block[]): string {
  const head = h('head', null, [
    h('meta', { charset: 'utf-8' }),
    h('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', null, revealInvisible(title)),
    h('style', { dangerouslySetInnerHTML: { __html: STYLE } }),
  ]);
  return `<!doctype html>\n${render(h('html', { lang: 'en-GB' }, head, h('body', null, h('main', null, blocks.map(element)))))}\n`;
}
