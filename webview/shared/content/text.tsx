import type { VNode } from 'preact';
import { memoize, range } from '../../../src/core/base/collections';
import { plural } from '../../../src/core/base/format';
import type { ContentView } from '../../../src/protocol/types';
import { layoutOf, Row, type TextContent } from './row';
import type { ViewProps, Way } from './viewer';
import { Windowed } from './windowed';

const BYTES_PER_LINE = 16;

const hexDumpOf = memoize(({ base64, bytes }: Extract<ContentView, { kind: 'binary' }>): TextContent => {
  const data = atob(base64);
  const lines = range(Math.ceil(data.length / BYTES_PER_LINE)).map((line) => {
    const chunk = data.slice(line * BYTES_PER_LINE, (line + 1) * BYTES_PER_LINE);
    const hex = Array.from(chunk, (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join(' ');
    return `${hex.padEnd(3 * BYTES_PER_LINE)} ${chunk.replace(/[^!-~]/g, '.')}`;
  });
  if (bytes > data.length) lines.push(`and ${plural(bytes - data.length, 'more byte')}`);
  return { kind: 'text', bytes, text: lines.join('\n') };
});

/** The classes of a box of rows. The gutter is as wide as the last line's number. */
export const textStyle = (wrap: boolean, ...contents: TextContent[]): string =>
  `text${wrap ? ' wrap' : ''}${contents.some((content) => layoutOf(content).rows.lineCount > 999) ? ' long' : ''}`;

function Text({
  label,
  content,
  pointers,
  options = { wrap: true, whitespace: false },
}: ViewProps<TextContent>): VNode {
  if (content.text === '') return <p class="note">It is empty.</p>;
  const { rows } = layoutOf(content);
  const target = pointers?.target;
  return (
    <Windowed
      label={label}
      class={textStyle(options.wrap, content)}
      rowCount={rows.count}
      reveal={target && { row: rows.rowAt(target.start), token: target }}
      draw={(top, bottom) =>
        range(bottom - top).map((i) => <Row content={content} row={top + i} pointers={pointers} options={options} />)
      }
    />
  );
}

export const text: Way<'text'> = { kind: 'text', View: Text };

export const hexDump: Way<'binary'> = {
  kind: 'binary',
  View: ({ label, content }) => (
    <Text label={label} content={hexDumpOf(content)} options={{ wrap: false, whitespace: false }} />
  ),
};
