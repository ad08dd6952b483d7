import * as z from 'zod';
import { maxBy } from '../base/collections';
import { InputError, type Place } from '../base/errors';
import { captureSettingsSchema } from './capture';
import { checksSchema } from './checks';

const DEFAULT_SEVERITIES = ['trivial', 'minor', 'normal', 'major', 'critical', 'blocker'].map((name, position) => ({
  name,
  loss: 1000 * 2 ** (position + 1),
}));

const severitySchema = z.strictObject({
  name: z.string().trim().min(1),
  loss: z.number().positive().describe('What one failure of this severity costs. Only the ratios matter.'),
});

const costSchema = z.strictObject({
  measure: z
    .enum(['bytes', 'lines', 'xml-nodes', 'json-nodes'])
    .default('bytes')
    .describe('What is counted in an output.'),
  fixed: z
    .number()
    .min(0)
    .optional()
    .describe('What any review costs, in the same unit. By default 200 bytes, or 5 lines or nodes.'),
});

const questionSchema = z.strictObject({
  question: z.string().min(1).describe('What the reviewer is asked about a failure.'),
  answers: z.array(z.string().trim().min(1)).min(1).describe('Each answer that is ticked becomes a symptom.'),
});

const confusionSchema = z.strictObject({
  actual: z.string().optional().describe('The true label. Any, if left out.'),
  predicted: z.string().optional().describe('The predicted label. Any, if left out.'),
  loss: z.number().min(0),
});

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/** A corpus's `carial.json`. */
export const settingsSchema = z.strictObject({
  $schema: z.string().optional(),
  cost: costSchema.prefault({}).describe('The review cost of executions that state none.'),
  severities: z
    .array(severitySchema)
    .min(1)
    .refine((all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length, 'a name is repeated')
    .default(DEFAULT_SEVERITIES)
    .transform((all) => all.toSorted((a, b) => a.loss - b.loss))
    .describe('The severity levels and their losses.'),
  questions: z.array(questionSchema).default([]).describe('Predefined questions about symptoms.'),
  confusions: z
    .array(confusionSchema)
    .default([])
    .describe("Losses for a classifier's confusions. The first that matches takes the place of the severity's loss."),
  masks: z
    .array(z.string().refine(isPattern, 'not a valid regular expression'))
    .default([])
    .describe('Regular expressions for noise, such as timestamps, that does not make an output a changed one.'),
  notCredentials: z
    .array(z.string().min(1))
    .default([])
    .describe(
      "False alarms that may be committed: an execution's id, the text that was mistaken, or a kind of credential.",
    ),
  exactTreeUpTo: z
    .int()
    .min(2)
    .max(50_000)
    .default(10_000)
    .describe("With more distinct profiles than this, a review's cluster tree is approximate."),
  capture: captureSettingsSchema.optional().describe('How the corpus was captured.'),
  checks: checksSchema.default([]).describe('Machine oracles, which run only on request.'),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Severity = z.infer<typeof severitySchema>;
export type Question = z.infer<typeof questionSchema>;

export const defaultSettings = (): Settings => settingsSchema.parse({});

export function severityNamed({ severities }: Settings, name: string, place?: Place): Severity {
  const wanted = name.trim().toLowerCase();
  const severity = severities.find((candidate) => candidate.name.toLowerCase() === wanted);
  if (severity) return severity;
  const names = severities.map((candidate) => candidate.name).join(', ');
  throw new InputError(`unknown severity "${name}". This corpus's severities are: ${names}`, place);
}

export const defaultSeverity = ({ severities }: Settings): Severity => severities[(severities.length - 1) >> 1];

/** Losses grow by factors, so nearness is a ratio. */
export const severityNearest = ({ severities }: Settings, loss: number): Severity =>
  maxBy(severities, (severity) => -Math.abs(Math.log(severity.loss / loss)))!;

export function worstSeverity(settings: Settings, failures: readonly { severity?: string }[]): string | undefined {
  const severities = failures.flatMap(({ severity }) =>
    severity === undefined ? [] : severityNamed(settings, severity),
  );
  return maxBy(severities, ({ loss }) => loss)?.name;
}

export function confusionLoss(settings: Settings, actual?: string, predicted?: string): number | undefined {
  if (predicted === undefined) return undefined;
  return settings.confusions.find(
    (confusion) => (confusion.actual ?? actual) === actual && (confusion.predicted ?? predicted) === predicted,
  )?.loss;
}
