/** Part of a text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

/** A span with the class that draws it. */
export interface Mark extends Span {
  style: string;
}

/** The first position below `length` that passes a test which, once passed, stays so. */
export function firstWhere(length: number, passes: (position: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Sorted, with none empty and none overlapping. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (end > start) merged.push({ start, end });
  }
  return merged;
}

/** The parts of sorted, separate spans that lie within a range. */
export function clip<S extends Span>(spans: readonly S[], { start, end }: Span): S[] {
  const first = firstWhere(spans.length, (i) => spans[i].end > start);
  const last = firstWhere(spans.length, (i) => spans[i].start >= end);
  return spans
    .slice(first, last)
    .map((span) => ({ ...span, start: Math.max(start, span.start), end: Math.min(end, span.end) }));
}

export const styled = (spans: readonly Span[], style: string): Mark[] => spans.map((span) => ({ ...span, style }));

/** Cuts a range wherever a mark begins or ends. Each piece has the styles of all the marks over it. */
export function pieces(range: Span, marks: readonly Mark[]): Mark[] {
  const cuts = [...new Set([range, ...marks].flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const result = cuts.slice(1).map((end, i) => ({ start: cuts[i], end, style: '' }));
  for (const { start, end, style } of marks) {
    for (let i = firstWhere(cuts.length, (cut) => cuts[cut] >= start); cuts[i] < end; i++) {
      result[i].style += result[i].style ? ` ${style}` : style;
    }
  }
  return result;
}

export const MOST_MATCHES = 100_000;

/** Where some words occur, in any letter case. */
export function findAll(text: string, words: string): Span[] {
  const found: Span[] = [];
  if (words === '') return found;
  for (const match of text.matchAll(new RegExp(words.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'gi'))) {
    if (found.push({ start: match.index, end: match.index + match[0].length }) === MOST_MATCHES) break;
  }
  return found;
}
