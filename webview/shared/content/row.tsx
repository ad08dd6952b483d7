import type { VNode } from 'preact';
import { memoize } from '../../../src/core/base/collections';
import { codePointName, INVISIBLE } from '../../../src/core/base/format';
import type { ContentView } from '../../../src/protocol/types';
import { Rows } from './rows';
import { clip, pieces, styled, type Mark, type Span } from './spans';
import { syntaxOf } from './syntax';

export type TextContent = Extract<ContentView, { kind: 'text' }>;

/** What is pointed out in a text. Each list is sorted, with no overlap. */
export interface Pointers {
  unusual?: readonly Span[];
  matches?: readonly Span[];
  /** Scrolled into view whenever it is another object. */
  target?: Span;
}

export interface TextOptions {
  wrap: boolean;
  /** Draw every space, tab and line break. Those that are easily missed are always drawn. */
  whitespace: boolean;
}

export const layoutOf = memoize(({ text, language }: TextContent) => {
  const rows = new Rows(text);
  return { rows, syntax: syntaxOf(rows, language) };
});

// Not an object, in which a text such as `__proto__` would be found.
const SYMBOLS = new Map(Object.entries({ '\n': '↵', '\r': 'CR' }));
const INVISIBLE_RUN = new RegExp(`(${INVISIBLE.source})\\1*`, INVISIBLE.flags);

function nameRun(run: string): string {
  const { length } = [...run];
  return length > 1 ? `${codePointName(run)} ×${length}` : codePointName(run);
}

function spacingMarks(text: string, offset: number, whitespace: boolean): Mark[] {
  const found = (pattern: RegExp, style: string): Mark[] =>
    Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
      start: offset + index,
      end: offset + index + match.length,
      style,
    }));
  return [
    ...found(INVISIBLE_RUN, 'invisible'),
    ...found(/\n/g, 'line-break'),
    ...found(/\t/g, 'tab'),
    ...found(whitespace ? / +/g : /(?<! ) +(?=\r?\n)/g, 'space'),
  ];
}

interface RowProps {
  content: TextContent;
  row: number;
  pointers?: Pointers;
  options: TextOptions;
  changes?: readonly Mark[];
}

export function Row({ content, row, pointers = {}, options, changes = [] }: RowProps): VNode {
  const { rows, syntax } = layoutOf(content);
  const span = rows.span(row);
  const marks = [
    ...syntax(row),
    ...changes,
    ...spacingMarks(rows.textOf(row), span.start, options.whitespace),
    ...styled(clip(pointers.unusual ?? [], span), 'unusual'),
    ...styled(clip(pointers.matches ?? [], span), 'match'),
    ...styled(clip(pointers.target ? [pointers.target] : [], span), 'target'),
  ];
  const parts = pieces(span, marks).map(({ start, end, style }) => {
    const text = content.text.slice(start, end);
    if (!style) return text;
    if (text === '\n' && !options.whitespace && !/respaced|unusual|match/.test(style)) return null;
    // The character itself stays out of the page, where it could reorder or hide its neighbours.
    const symbol = SYMBOLS.get(text) ?? (style.includes('invisible') ? nameRun(text) : undefined);
    if (symbol) return <span class={style}>{symbol}</span>;
    return style.includes('unusual') ? <mark class={style}>{text}</mark> : <span class={style}>{text}</span>;
  });
  return (
    <div class="row" data-line={rows.lineNumber(row) ?? '⋯'}>
      <span>{parts}</span>
    </div>
  );
}
