import { useMemo, useState } from 'preact/hooks';
import type { ContentView } from '../../src/core/views/execution';
import type { OfferView } from '../../src/core/views/review';
import type { Pointers, TextContent } from '../shared/content/row';
import { findAll, mergeSpans, MOST_MATCHES, type Span } from '../shared/content/spans';

/** Spans in several texts, to step through. */
export interface Tour {
  count: number;
  isCapped: boolean;
  /** From 0. */
  current: number;
  step(by: number): void;
}

type SpansByText = Map<ContentView, Span[]>;

function useTour(spans: SpansByText): Tour & { targets: Map<ContentView, Span>; hasMoved: boolean } {
  const [moved, setMoved] = useState<{ spans: SpansByText; to: number }>();
  const count = [...spans.values()].reduce((total, { length }) => total + length, 0);
  const hasMoved = moved?.spans === spans;
  const current = hasMoved ? moved.to : 0;
  const targets = useMemo(() => {
    let rest = current;
    for (const [content, found] of spans) {
      // A copy, so that a step back to the same span scrolls to it again.
      if (rest < found.length) return new Map([[content, { ...found[rest] }]]);
      rest -= found.length;
    }
    return new Map<ContentView, Span>();
  }, [spans, moved]);
  const isCapped = [...spans.values()].some(({ length }) => length === MOST_MATCHES);
  const step = (by: number): void => setMoved({ spans, to: (current + by + count) % (count || 1) });
  return { count, isCapped, current, step, targets, hasMoved };
}

/** What to point out in each text: the unusual parts, and the matches of a search. */
export function usePointers(
  { execution, highlights }: OfferView,
  texts: TextContent[],
  query: string,
): { pointersOf: (content: ContentView) => Pointers; unusual: Tour; matches: Tour } {
  const unusualSpans = useMemo((): SpansByText => {
    const sideOf = (text: TextContent): string | false =>
      text === execution.input ? 'input' : text === execution.output && 'output';
    return new Map(texts.map((text) => [text, mergeSpans(highlights.filter(({ side }) => side === sideOf(text)))]));
  }, [texts]);
  const matchSpans = useMemo(
    (): SpansByText => new Map(texts.map((content) => [content, findAll(content.text, query)])),
    [texts, query],
  );
  const unusual = useTour(unusualSpans);
  const matches = useTour(matchSpans);
  const pointersOf = (content: ContentView): Pointers => ({
    unusual: unusualSpans.get(content),
    matches: matchSpans.get(content),
    // At first each text shows its own first unusual part.
    target: query
      ? matches.targets.get(content)
      : unusual.hasMoved
        ? unusual.targets.get(content)
        : unusualSpans.get(content)?.[0],
  });
  return { pointersOf, unusual, matches };
}
