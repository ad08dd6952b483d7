import { decodedMappings, FlattenMap, type SectionedSourceMapInput } from '@jridgewell/trace-mapping';
import { groupBy } from '../base/collections';

/**
 * The places in a script that stand for lines of source, by rising offset. V8 reports only offsets into the text that
 * ran, so this is worked out once and serves every run.
 */
export interface Script {
  readonly sources: readonly string[];
  readonly offsets: Uint32Array;
  /** For each offset, a position in `sources`. */
  readonly sourceIndices: Uint32Array;
  readonly lines: Uint32Array;
  /** For each offset, 1 if the count there is its line's. The others serve only to place functions. */
  readonly decidesLine: Uint32Array;
  readonly isMapped: boolean;
}

interface Point {
  offset: number;
  source: number;
  line: number;
  decidesLine: boolean;
}

function scriptOf(points: Point[], sources: string[], isMapped: boolean): Script {
  points.sort((a, b) => a.offset - b.offset);
  const all = (field: keyof Point): Uint32Array => Uint32Array.from(points, (point) => Number(point[field]));
  return {
    sources,
    offsets: all('offset'),
    sourceIndices: all('source'),
    lines: all('line'),
    decidesLine: all('decidesLine'),
    isMapped,
  };
}

/** A line is represented by its first character that is not blank. */
export function plainScript(url: string, text: string): Script {
  const points: Point[] = [];
  let start = 0;
  text.split('\n').forEach((content, index) => {
    const indent = content.search(/\S/);
    if (indent >= 0) points.push({ offset: start + indent, source: 0, line: index + 1, decidesLine: true });
    start += content.length + 1;
  });
  return scriptOf(points, [url], false);
}

/** The lengths that Node would record: a carriage return belongs to its line. */
export const lineLengthsOf = (text: string): number[] => text.split(/[\n\u2028\u2029]/).map(({ length }) => length);

/**
 * A line of source is represented by its first mapped token, as a plain line is by its first character. Its later
 * mappings cannot stand for it: the one at a statement's end lies outside the statement, in code that may always run.
 * `text` is the script, if it is at hand.
 */
export function mappedScript(map: unknown, mapUrl: string, lineLengths: readonly number[], text?: string): Script {
  const traced = new FlattenMap(map as SectionedSourceMapInput, mapUrl);
  const mappings = decodedMappings(traced);
  const points: (Point & { column: number })[] = [];
  let start = 0;
  lineLengths.forEach((length, index) => {
    for (const segment of mappings[index] ?? []) {
      if (segment.length === 1 || segment[1] >= traced.sources.length) continue;
      const [at, source, line, column] = [segment[0], segment[1], segment[2] + 1, segment[3]];
      // esbuild opens a line by repeating the last mapping, or by mapping a statement from its indentation on.
      const last = points.at(-1);
      if (at === 0 && last?.source === source && last.line === line && last.column === column) continue;
      const indent = at === 0 && text ? Math.max(text.slice(start, start + length).search(/\S/), 0) : 0;
      // A mapping past the end of its line would take the count of the next one.
      points.push({ offset: start + Math.min(at + indent, length), source, line, column, decidesLine: false });
    }
    start += length + 1;
  });
  for (const onLine of groupBy(points, ({ source, line }) => line * traced.sources.length + source).values()) {
    const first = onLine.reduce((a, b) => (b.column < a.column ? b : a));
    // A lone closing brace is reached from inside its block, and also by passing the block by.
    const isBrace = (text?.[first.offset] ?? '}') === '}' && onLine.every(({ column }) => column <= first.column + 1);
    for (const point of onLine) point.decidesLine = isBrace || point.column === first.column;
  }
  return scriptOf(points, traced.resolvedSources, true);
}
