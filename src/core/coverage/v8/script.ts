import { decodedMappings, FlattenMap, type SectionedSourceMapInput } from '@jridgewell/trace-mapping';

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
  readonly isMapped: boolean;
}

class ScriptBuilder {
  private readonly points: [offset: number, source: number, line: number][] = [];

  add(offset: number, source: number, line: number): void {
    this.points.push([offset, source, line]);
  }

  build(sources: string[], isMapped: boolean): Script {
    const column = (index: number): Uint32Array => Uint32Array.from(this.points, (point) => point[index]);
    this.points.sort((a, b) => a[0] - b[0]);
    return { sources, offsets: column(0), sourceIndices: column(1), lines: column(2), isMapped };
  }
}

/** A line is represented by its first character that is not blank. */
export function plainScript(url: string, text: string): Script {
  const builder = new ScriptBuilder();
  let start = 0;
  text.split('\n').forEach((content, index) => {
    const indent = content.search(/\S/);
    if (indent >= 0) builder.add(start + indent, 0, index + 1);
    start += content.length + 1;
  });
  return builder.build([url], false);
}

/** The lengths that Node would record: a carriage return belongs to its line. */
export const lineLengthsOf = (text: string): number[] => text.split(/[\n\u2028\u2029]/).map(({ length }) => length);

/** A line of source is represented by every mapping to it. */
export function mappedScript(map: unknown, mapUrl: string, lineLengths: readonly number[]): Script {
  const traced = new FlattenMap(map as SectionedSourceMapInput, mapUrl);
  const mappings = decodedMappings(traced);
  const builder = new ScriptBuilder();
  let start = 0;
  lineLengths.forEach((length, index) => {
    for (const segment of mappings[index] ?? []) {
      if (segment.length === 1 || segment[1] >= traced.sources.length) continue;
      // A mapping past the end of its line would take the count of the next one.
      builder.add(start + Math.min(segment[0], length), segment[1], segment[2] + 1);
    }
    start += length + 1;
  });
  return builder.build(traced.resolvedSources, true);
}
