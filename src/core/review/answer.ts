import * as z from 'zod';
import { nameSchema } from '../corpus/record';

/** What a reviewer says of one execution. A truth file is one such answer for each. */
export const answerSchema = z.object({
  id: nameSchema,
  verdict: z.enum(['pass', 'fail', 'skip']),
  unsure: z.boolean().optional(),
  symptoms: z.array(z.string()).optional(),
  /** Without one, a failure is as severe as its worst known symptom. */
  severity: z.string().optional(),
  /** A prediction's true label. */
  label: nameSchema.optional(),
  note: z.string().optional(),
});

export type Answer = z.infer<typeof answerSchema>;
