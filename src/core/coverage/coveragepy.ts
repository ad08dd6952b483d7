import * as z from 'zod';
import { isRecord } from '../base/collections';
import { validate } from '../base/errors';
import type { FileCoverage } from './coverage';
import type { CoverageBuilder, CoverageReader } from './reader';

const region = z.object({ executed_lines: z.array(z.int()), missing_lines: z.array(z.int()).default([]) });
const fileSchema = region.extend({
  functions: z.record(z.string(), region.extend({ start_line: z.int().optional() })).optional(),
  contexts: z.record(z.string(), z.array(z.string())).default({}),
});
const schema = z.object({ files: z.record(z.string(), fileSchema) });

type PythonFile = z.infer<typeof fileSchema>;

/** There are no counts: a function ran once if any line of its own did. The one named "" is the module's code. */
function addFunctions(covered: FileCoverage, { functions = {} }: PythonFile): void {
  for (const [name, { executed_lines, missing_lines, start_line }] of Object.entries(functions)) {
    if (name === '' || !executed_lines.some((line) => covered.lines.has(line))) continue;
    const line = start_line ?? Math.min(executed_lines[0], missing_lines[0] ?? Infinity);
    covered.addFunction({ line, name, count: 1 });
  }
}

function addContexts(into: CoverageBuilder, path: string, entry: PythonFile): void {
  const touched = new Set<FileCoverage>();
  for (const [line, labels] of Object.entries(entry.contexts)) {
    for (const label of labels) {
      // pytest-cov gives each phase of a test a label of its own.
      const covered = into.testFile(label.replace(/\|(setup|run|teardown)$/, ''), path);
      covered?.raiseLine(Number(line), 1);
      if (covered) touched.add(covered);
    }
  }
  for (const covered of touched) addFunctions(covered, entry);
}

export const coveragepy: CoverageReader = {
  title: 'coverage.py JSON',
  recognises: ({ json: [json] }) => isRecord(json?.meta) && isRecord(json.files),

  read({ file, json }, into) {
    for (const [path, entry] of json.flatMap((part) => Object.entries(validate(schema, part, { file }).files))) {
      const covered = into.file(path);
      for (const line of entry.executed_lines) covered.raiseLine(line, 1);
      for (const line of entry.missing_lines) covered.raiseLine(line, 0);
      into.hasFunctions ||= entry.functions !== undefined;
      addFunctions(covered, entry);
      if (into.byTest) addContexts(into, path, entry);
    }
  },
};
