import * as z from 'zod';
import { maxBy } from '../collections';
import { executionRecordSchema, predictionSchema, type ExecutionRecord } from '../corpus/record';
import { InputError, parseJson, validate } from '../errors';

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
