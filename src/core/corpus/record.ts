import * as z from 'zod';
import { isRecord, maxBy } from '../base/collections';
import { InputError, parseJson, validate } from '../base/errors';

const PROBABILITY_SUM_TOLERANCE = 0.05;

/** Ids and labels are often written as numbers. A long one has lost digits by the time that it is parsed. */
export const nameSchema = z.union(
  [z.string().min(1), z.number().gte(Number.MIN_SAFE_INTEGER).lte(Number.MAX_SAFE_INTEGER).transform(String)],
  {
    error: ({ input }) =>
      typeof input === 'number' ? 'is too long a number. Put it in quotes' : 'must be a string that is not empty',
  },
);

function totalOf(probabilities: Record<string, number>): number {
  let total = 0;
  for (const label in probabilities) total += probabilities[label];
  return total;
}

export const predictionSchema = z.object({
  label: nameSchema,
  probabilities: z
    .record(
      z.string(),
      z.number({ error: 'a probability must be a number' }).min(0, 'a probability cannot be negative'),
    )
    .refine((all) => Math.abs(totalOf(all) - 1) <= PROBABILITY_SUM_TOLERANCE, {
      error: 'probabilities must sum to 1',
    })
    .optional(),
});

/** One line of an executions file. */
export const executionRecordSchema = z.object({
  id: nameSchema,
  inputText: z.string().optional(),
  input: z.string().optional(),
  outputText: z.string().optional(),
  output: z.string().optional(),
  inputLanguage: z.string().optional(),
  outputLanguage: z.string().optional(),
  // A profile has hundreds of keys: its counts are checked in the one pass that indexes them.
  profile: z.custom<Record<string, number>>(isRecord, 'must be an object of counts').optional(),
  coverage: z.string().optional(),
  cost: z.number().positive('must be above 0').optional(),
  exitCode: z.int().optional(),
  signal: z.string().optional(),
  timedOut: z.boolean().optional(),
  stderr: z.string().optional(),
  /** Why this execution is already believed to fail, such as a failed test's message. */
  knownFailure: z.string().optional(),
  prediction: predictionSchema.optional(),
  embedding: z.array(z.number()).optional(),
});

/** One line of a history file: what an execution was before a capture, or that there was none with this id. */
export const historyRecordSchema = executionRecordSchema.extend({ absent: z.boolean().optional() });

/** One line of a classifier's training file. */
export const trainingItemSchema = z.object({
  id: nameSchema,
  label: nameSchema,
  inputText: z.string().optional(),
  embedding: z.array(z.number()).optional(),
});

export type Prediction = z.infer<typeof predictionSchema>;
export type ExecutionRecord = z.infer<typeof executionRecordSchema>;
export type HistoryRecord = z.infer<typeof historyRecordSchema>;
export type TrainingItem = z.infer<typeof trainingItemSchema>;

const MAX_LABEL_LENGTH = 200;

const printedSchema = z.object({
  ...predictionSchema.partial().shape,
  embedding: executionRecordSchema.shape.embedding,
});

/** What a model printed: a bare label, or JSON with a `label`, `probabilities` or both, and perhaps an `embedding`. */
export function parsePrediction(printed: string): Pick<ExecutionRecord, 'prediction' | 'embedding'> {
  const text = printed.trim();
  if (/^[{[]/.test(text)) {
    const { label: given, probabilities, embedding } = validate(printedSchema, parseJson(text));
    const label = given ?? maxBy(Object.entries(probabilities ?? {}), ([, probability]) => probability)?.[0];
    if (label === undefined) throw new InputError('it has neither "label" nor "probabilities"');
    return { prediction: { label, probabilities }, embedding };
  }
  if (text === '' || text.length > MAX_LABEL_LENGTH || text.includes('\n')) {
    throw new InputError(`a bare label is one line of 1 to ${MAX_LABEL_LENGTH} characters`);
  }
  return { prediction: { label: /^"(.+)"$/.exec(text)?.[1] ?? text } };
}
