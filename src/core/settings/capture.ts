import parseDuration from 'parse-duration';
import * as z from 'zod';
import { DEFAULT_MAX_OUTPUT_MB, DEFAULT_TIMEOUT } from '../base/limits';

const DAY_MS = 86_400_000;

/** A bare number is seconds. */
export const timeoutMs = (timeout: string): number =>
  /^[\d.]+$/.test(timeout) ? Number(timeout) * 1000 : (parseDuration(timeout) ?? NaN);

const timeoutSchema = z
  .string()
  .refine(
    (timeout) => timeoutMs(timeout) >= 1 && timeoutMs(timeout) <= DAY_MS,
    'must be a time from 1ms to 24h, such as 30s or 2m',
  );

/** How a corpus was captured, so that it can be captured again. It holds no environment variables. */
export const captureSettingsSchema = z.strictObject({
  cwd: z.string().default('.').describe('The folder that the program runs in, relative to the corpus.'),
  inputs: z.array(z.string().min(1)).default([]).describe('Folders, files or globs, relative to `cwd`.'),
  idFolders: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "An input's id is its path from the first of these folders that holds it, or else from the deepest folder that holds all the inputs.",
    ),
  command: z
    .array(z.string())
    .min(1)
    .optional()
    .describe('The program and its arguments, which may hold {input}, {output} and {coverage}. There is no shell.'),
  function: z
    .string()
    .min(1)
    .optional()
    .describe('In place of a command: a JavaScript function to call with each input, as `module.js#exportName`.'),
  preset: z.string().default('none').describe('How coverage is collected.'),
  presetOptions: z
    .record(z.string(), z.string())
    .optional()
    .describe("The preset's own options, such as where its tools are."),
  map: z
    .array(z.tuple([z.string(), z.string()]))
    .optional()
    .describe('Pairs of path prefixes: as coverage has it, and as it is here.'),
  timeout: timeoutSchema.default(DEFAULT_TIMEOUT).describe('How long one execution may take.'),
  maxOutputMb: z
    .number()
    .positive()
    .max(256)
    .default(DEFAULT_MAX_OUTPUT_MB)
    .describe('An execution whose output passes this many megabytes is ended, and is a crash.'),
  normalExitCodes: z.array(z.int()).default([0]).describe('Exit codes that are not crashes.'),
  outputExtension: z
    .string()
    .regex(/^[a-z\d]+$/i, 'must be letters and digits, such as html')
    .optional()
    .describe('The kind of output, such as html or png. It ends the name of the {output} file.'),
  prediction: z.boolean().optional().describe("The output is a classifier's prediction: JSON, or a bare label."),
  gzip: z.boolean().optional().describe('Write the executions compressed.'),
});

export type CaptureSettings = z.infer<typeof captureSettingsSchema>;
