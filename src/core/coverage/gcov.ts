import * as z from 'zod';
import { validate } from '../base/errors';
import { joinPath } from './paths';
import type { CoverageReader } from './reader';

const functionSchema = z.object({
  name: z.string(),
  demangled_name: z.string().optional(),
  start_line: z.int(),
  execution_count: z.number(),
});

const schema = z.object({
  current_working_directory: z.string().default(''),
  files: z.array(
    z.object({
      file: z.string(),
      lines: z.array(z.object({ line_number: z.int(), count: z.number() })),
      functions: z.array(functionSchema).default([]),
    }),
  ),
});

export const gcov: CoverageReader = {
  title: 'gcov JSON',
  recognises: ({ json: [json] }) => Array.isArray(json?.files) && ('gcc_version' in json || 'format_version' in json),

  read({ file, json }, into) {
    into.hasFunctions = true;
    for (const part of json) {
      const { current_working_directory, files } = validate(schema, part, { file });
      for (const source of files) {
        const covered = into.file(joinPath(current_working_directory, source.file));
        for (const { line_number, count } of source.lines) covered.addLine(line_number, count);
        for (const { name, demangled_name, start_line, execution_count } of source.functions) {
          covered.addFunction({ line: start_line, name: demangled_name || name, count: execution_count }, name);
        }
      }
    }
  },
};
