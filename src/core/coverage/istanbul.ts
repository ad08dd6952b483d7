import * as z from 'zod';
import { isRecord } from '../base/collections';
import { InputError, validate } from '../base/errors';
import type { CoverageReader } from './reader';

// Remapping through a source map can leave a position or a count null.
const span = z.object({ start: z.object({ line: z.int().nullish() }) });
const counts = z.record(z.string(), z.number().nullable());
const fileSchema = z.object({
  path: z.string().optional(),
  statementMap: z.record(z.string(), span),
  s: counts,
  fnMap: z
    .record(z.string(), z.object({ name: z.string().nullish(), decl: span.optional(), loc: span.optional() }))
    .default({}),
  f: counts.default({}),
});

/** Some versions of Jest wrap each file in `data`, and its `--json` output puts them all under `coverageMap`. */
const entriesOf = (json: Record<string, unknown>): [string, unknown][] =>
  Object.entries(isRecord(json.coverageMap) ? json.coverageMap : json).map(([path, entry]) => [
    path,
    isRecord(entry) && isRecord(entry.data) ? entry.data : entry,
  ]);

const isSummary = ({ total }: Record<string, unknown>): boolean => isRecord(total) && 'statements' in total;

export const istanbul: CoverageReader = {
  title: 'Istanbul',
  recognises: ({ json: [json] }) =>
    !!json && (isSummary(json) || entriesOf(json).some(([, entry]) => isRecord(entry) && 'statementMap' in entry)),

  read({ file, json }, into) {
    if (isSummary(json[0])) {
      throw new InputError('is an Istanbul summary with no per-line data. Use coverage-final.json', { file });
    }
    into.hasFunctions = true;
    for (const [key, entry] of json.flatMap(entriesOf)) {
      const { path = key, statementMap, s, fnMap, f } = validate(fileSchema, entry, { file });
      const covered = into.file(path);
      for (const [id, { start }] of Object.entries(statementMap)) covered.raiseLine(start.line ?? 0, s[id] ?? 0);
      for (const [id, { name, decl, loc }] of Object.entries(fnMap)) {
        const line = decl?.start.line ?? loc?.start.line ?? 0;
        covered.addFunction({ line, name: name || '(anonymous)', count: f[id] ?? 0 }, id);
      }
    }
  },
};
