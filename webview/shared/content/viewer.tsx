import type { VNode } from 'preact';
import { plural } from '../../../src/core/base/format';
import type { ContentView } from '../../../src/protocol/types';
import { html } from './html';
import { image, svg } from './picture';
import { layoutOf, type Pointers, type TextOptions } from './row';
import { hexDump, text } from './text';
import './content.css';

export interface ViewProps<Content = ContentView> {
  label: string;
  content: Content;
  pointers?: Pointers;
  options?: TextOptions;
}

/** A way to show content of one kind. */
export interface Way<Kind extends ContentView['kind'] = ContentView['kind']> {
  kind: Kind;
  /** A rendering is shown beside the content itself, and can be turned off. */
  isRendering?: boolean;
  suits?(content: ContentView & { kind: Kind }): boolean;
  View(props: ViewProps<ContentView & { kind: Kind }>): VNode;
}

/** The first that suits is used. */
const WAYS: Way[] = [svg, html, image, hexDump, text];

const wayOf = (content: ContentView, rendered: boolean): Way | undefined =>
  WAYS.find(
    (way) => way.kind === content.kind && Boolean(way.isRendering) === rendered && (way.suits?.(content) ?? true),
  );

export const canRender = (content?: ContentView): boolean => Boolean(content && wayOf(content, true));

/** As "html · 12 lines · 270 bytes". */
export function describeContent(content: ContentView): string {
  const kind = content.kind === 'text' ? content.language : content.kind;
  const lines = content.kind === 'text' && plural(layoutOf(content).rows.lineCount, 'line');
  return [kind, lines, plural(content.bytes, 'byte')].filter(Boolean).join(' · ');
}

/** An input or output of any kind and size. It fills a flex column. Give it a new `key` with new content. */
export function ContentViewer({ rendered = false, ...props }: ViewProps & { rendered?: boolean }): VNode {
  const { View } = wayOf(props.content, rendered)!;
  return <View {...props} />;
}
