import * as z from 'zod';
import { InputError, validate } from '../base/errors';
import type { FileCoverage } from './coverage';
import type { CoverageReader } from './reader';

// Early versions write flags as 0 and 1, and have no gaps.
const flag = z.union([z.boolean(), z.number()]);
const segmentSchema = z.tuple([z.int(), z.number(), z.number(), flag, flag], flag);
const functionSchema = z.object({
  name: z.string(),
  count: z.number(),
  filenames: z.array(z.string()),
  regions: z.array(z.array(z.number())),
});
const schema = z.object({
  data: z.array(
    z.object({
      files: z.array(z.object({ filename: z.string(), segments: z.array(segmentSchema).optional() })),
      functions: z.array(functionSchema).optional(),
    }),
  ),
});

type Segment = z.infer<typeof segmentSchema>;

/** The rule of llvm-cov's own line view: a segment's count carries on until the next segment. */
function addLines(covered: FileCoverage, segments: Segment[], countSpan: (lines: number) => void): void {
  let carried = 0;
  for (let at = 0; at < segments.length;) {
    const [line, , , opensCounted, opensRegion] = segments[at];
    let highest = carried;
    for (; segments[at]?.[0] === line; at++) {
      const [, , count, hasCount, isEntry, isGap] = segments[at];
      if (hasCount && isEntry && !isGap) highest = Math.max(highest, count);
      carried = hasCount ? count : 0;
    }
    const isSkipped = opensRegion && !opensCounted;
    if (!isSkipped) covered.addLine(line, highest);
    const next = segments[at]?.[0] ?? 0;
    if (carried > 0) countSpan(next - line);
    for (let between = line + 1; carried > 0 && between < next; between++) covered.addLine(between, carried);
  }
}

export const llvm: CoverageReader = {
  title: 'llvm-cov export',
  recognises: ({ json: [json] }) => json?.type === 'llvm.coverage.json.export',

  read({ file, json }, into) {
    for (const { files, functions } of json.flatMap((part) => validate(schema, part, { file }).data)) {
      for (const { filename, segments } of files) {
        if (!segments) {
          throw new InputError('is a summary with no per-line data. Export it without --summary-only', { file });
        }
        addLines(into.file(filename), segments, (lines) => into.countSpan(lines, { file }));
      }
      into.hasFunctions ||= functions !== undefined;
      for (const { name, count, filenames, regions } of functions ?? []) {
        // The first region is the body. The other files are those of its macros.
        const [line = 0, , , , , fileIndex = 0] = regions[0] ?? [];
        const path = filenames[fileIndex];
        // A static function's name starts with its file.
        if (path) into.file(path).addFunction({ line, name: name.replace(/^.*\.\w+[:;]/, ''), count }, name);
      }
    }
  },
};
