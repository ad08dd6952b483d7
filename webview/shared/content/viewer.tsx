import type { VNode } from 'preact';
import { memoize, range } from '../../../src/core/base/collections';
import { plural } from '../../../src/core/base/format';
import type { ContentView } from '../../../src/protocol/types';
import { Picture } from './rendering';
import { layoutOf, Row, type Pointers, type TextContent, type TextOptions } from './row';
import { Windowed } from './windowed';
import './content.css';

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

/** As "html · 12 lines · 270 bytes". */
export function describeContent(content: ContentView): string {
  const kind = content.kind === 'text' ? content.language : content.kind;
  const lines = content.kind === 'text' && plural(layoutOf(content).rows.lineCount, 'line');
  return [kind, lines, plural(content.bytes, 'byte')].filter(Boolean).join(' · ');
}

/** The classes of a box of rows. The gutter is as wide as the last line's number. */
export const textStyle = (wrap: boolean, ...contents: TextContent[]): string =>
  `text${wrap ? ' wrap' : ''}${contents.some((content) => layoutOf(content).rows.lineCount > 999) ? ' long' : ''}`;

interface ViewerProps {
  label: string;
  content: ContentView;
  pointers?: Pointers;
  options?: TextOptions;
}

/** An input or output of any kind and size. It fills a flex column. Give it a new `key` with new content. */
export function ContentViewer(props: ViewerProps): VNode {
  const { label, content, pointers, options = { wrap: true, whitespace: false } } = props;
  if (content.kind === 'image') {
    return <Picture label={label} source={`data:${content.mediaType};base64,${content.base64}`} />;
  }
  if (content.kind === 'binary') {
    return <ContentViewer label={label} content={hexDumpOf(content)} options={{ wrap: false, whitespace: false }} />;
  }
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
