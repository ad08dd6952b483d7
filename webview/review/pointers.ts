import { useMemo, useState } from 'preact/hooks';
import type { ContentView, OfferView } from '../../src/protocol/types';
import { changedPlaces, type Place } from '../shared/content/diff-viewer';
import type { Pointers, TextContent } from '../shared/content/row';
import { findAll, mergeSpans, MOST_MATCHES, type Span } from '../shared/content/spans';
import { textsOf, type Panel } from './layout';

/** Places to step through. */
export interface Tour {
  count: number;
  /** From 0. */
  current: number;
  step(by: number): void;
}

type SpansByText = Map<TextContent, Span[]>;

const placesIn = (spans: SpansByText): Place[] =>
  [...spans].flatMap(([content, found]) => found.map((span) => ({ content, span })));

function unusualSpans({ execution, highlights }: OfferView, texts: TextContent[]): SpansByText {
  const spansIn = (text: TextContent): Span[] => mergeSpans(highlights.filter(({ side }) => execution[side] === text));
  return new Map(texts.map((text) => [text, spansIn(text)]));
}

function survey(offer: OfferView, columns: Panel[][]) {
  const texts = textsOf(columns);
  const unusual = unusualSpans(offer, texts);
  // Each panel opens at its first unusual part, and a diff that has none at its first change.
  const targets = new Map<ContentView, Span | undefined>(texts.map((text) => [text, unusual.get(text)![0]]));
  const changes = columns.flat().flatMap((panel) => {
    if (panel.kind !== 'diff') return [];
    const [before, after] = panel.sources.map(({ content }) => content);
    const places = changedPlaces([before, after]);
    if (places[0] && !targets.get(before) && !targets.get(after)) targets.set(places[0].content, places[0].span);
    return places;
  });
  return { texts, unusual, unusualPlaces: placesIn(unusual), changes, targets };
}

/** What to point out in each text: the unusual parts, the changes and the matches of a search. */
export function usePointers(
  offer: OfferView,
  columns: Panel[][],
  query: string,
): { pointersOf: (content: ContentView) => Pointers; unusual: Tour; changes: Tour; matches: Tour; isCapped: boolean } {
  const [, redraw] = useState({});
  const view = useMemo(() => survey(offer, columns), [columns]);
  const positions = useMemo(() => new WeakMap<Place[], number>(), []);

  function goTo(places: Place[], position: number): void {
    if (places.length === 0) return;
    positions.set(places, (position + places.length) % places.length);
    const { content, span } = places[positions.get(places)!];
    // A copy, so that a step back to the same place scrolls to it again.
    view.targets = new Map([[content, { ...span }]]);
  }

  const found = useMemo(() => {
    const spans: SpansByText = new Map(view.texts.map((content) => [content, findAll(content.text, query)]));
    const places = placesIn(spans);
    goTo(places, 0);
    return { spans, places };
  }, [view, query]);

  function tourOf(places: Place[]): Tour {
    const isAtFirst = places.length > 0 && view.targets.get(places[0].content) === places[0].span;
    const current = positions.get(places) ?? (isAtFirst ? 0 : -1);
    function step(by: number): void {
      goTo(places, current + by);
      redraw({});
    }
    return { count: places.length, current, step };
  }

  return {
    pointersOf: (content) => ({
      unusual: view.unusual.get(content as TextContent),
      matches: found.spans.get(content as TextContent),
      target: view.targets.get(content),
    }),
    unusual: tourOf(view.unusualPlaces),
    changes: tourOf(view.changes),
    matches: tourOf(found.places),
    isCapped: [...found.spans.values()].some(({ length }) => length === MOST_MATCHES),
  };
}
