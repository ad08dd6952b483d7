import * as z from 'zod';
import { firstAtLeast, isRecord } from '../base/collections';
import { validate } from '../base/errors';
import type { FileCoverage } from './coverage';
import type { CoverageBuilder, CoverageReader } from './reader';
import type { Script } from './v8-script';

interface V8Range {
  startOffset: number;
  endOffset: number;
  count: number;
}

interface V8Function {
  functionName: string;
  /** The whole function, then the blocks whose count differs from what surrounds them. */
  ranges: V8Range[];
}

/** What `NODE_V8_COVERAGE` writes, and what the inspector's `Profiler.takePreciseCoverage` returns. */
export interface V8Coverage {
  result: { url: string; functions: V8Function[] }[];
  'source-map-cache'?: Record<string, unknown>;
}

const isProgramScript = (url: string): boolean => url.startsWith('file:');

export function addScripts(coverage: V8Coverage, into: CoverageBuilder): void {
  into.hasFunctions = true;
  for (const { url, functions } of coverage.result) {
    if (!isProgramScript(url) || functions.length === 0) continue;
    // The script itself comes first, unless it ran before the counters were last taken.
    const [{ functionName, ranges }] = functions;
    const whole = functionName === '' && ranges[0].startOffset === 0 ? ranges[0] : undefined;
    const script = into.sources.script(url, whole?.endOffset, coverage['source-map-cache']?.[url]);
    if (typeof script === 'string') {
      into.warnings.push(script);
      continue;
    }
    const files: FileCoverage[] = [];
    const fileAt = (at: number): FileCoverage =>
      (files[script.sourceIndices[at]] ??= into.file(script.sources[script.sourceIndices[at]]));
    forEachStretch(functions, (start, end, count) => {
      for (let at = firstAtLeast(script.offsets, start); script.offsets[at] < end; at++) {
        if (script.decidesLine[at]) fileAt(at).raiseLine(script.lines[at], count);
      }
    });
    for (const { functionName, ranges } of functions) {
      const [body] = ranges;
      const at = body === whole || body.count === 0 ? undefined : placeOf(script, body);
      if (at === undefined) continue;
      const name = functionName || '(anonymous)';
      fileAt(at).addFunction({ line: script.lines[at], name, count: body.count }, body.startOffset);
    }
  }
}

/** Where a function starts. A compiler's helper has no mapping inside it, and so no place in the source. */
function placeOf(script: Script, { startOffset, endOffset }: V8Range): number | undefined {
  const at = script.isMapped
    ? firstAtLeast(script.offsets, startOffset)
    : firstAtLeast(script.offsets, startOffset + 1) - 1;
  return script.offsets[at] < endOffset ? at : undefined;
}

/** Flattens nested ranges into stretches of text that ran. The innermost range wins, and of two equal ones the later. */
function forEachStretch(functions: V8Function[], visit: (start: number, end: number, count: number) => void): void {
  const ranges = functions.flatMap(({ ranges }) => ranges);
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const open: V8Range[] = [];
  let position = 0;
  const advanceTo = (offset: number): void => {
    for (let inner = open.at(-1); inner; inner = open.at(-1)) {
      const end = Math.min(inner.endOffset, offset);
      if (end > position && inner.count > 0) visit(position, end, inner.count);
      position = Math.max(position, end);
      if (inner.endOffset > offset) break;
      open.pop();
    }
    position = offset;
  };
  for (const range of ranges) {
    advanceTo(range.startOffset);
    open.push(range);
  }
  advanceTo(Infinity);
}

const range = z.object({ startOffset: z.int(), endOffset: z.int(), count: z.number() });
const scripts = z.array(
  z.object({
    url: z.string(),
    functions: z.array(z.object({ functionName: z.string(), ranges: z.array(range).min(1) })),
  }),
);

export const v8: CoverageReader = {
  title: 'V8',
  recognises: ({ json: [json] }) =>
    Array.isArray(json?.result) && json.result.every((script) => isRecord(script) && 'url' in script),

  read({ file, json }, into) {
    for (const part of json) {
      // Most of the file is Node's own scripts, which are not worth checking.
      const own = [part.result].flat().filter((script) => isRecord(script) && isProgramScript(String(script.url)));
      const maps = part['source-map-cache'];
      addScripts({ result: validate(scripts, own, { file }), 'source-map-cache': isRecord(maps) ? maps : {} }, into);
    }
  },
};
