import * as z from 'zod';
import { exactlyOneOf, nameField, SELECTOR_KINDS, selectorFields, validWithFlags } from '../fields';

const fields = {
  on: z.enum(['input', 'output']).default('output').describe('What the signature reads.'),
  ...selectorFields,
  command: selectorFields.command.describe('Exits with 0 for a match and 1 for none, as grep does.'),
  invert: z.boolean().optional().describe('The symptom is that nothing is found.'),
};

export const signatureSchema = z
  .strictObject(fields)
  .refine(...exactlyOneOf(...SELECTOR_KINDS))
  .superRefine(validWithFlags);

export const signatureCheckSchema = z
  .strictObject({
    name: nameField,
    kind: z.literal('signature').describe('Recognises a symptom. Each match is a violation.'),
    symptom: z
      .string()
      .trim()
      .min(1)
      .optional()
      .describe("The symptom that it recognises. By default, the check's name."),
    ...fields,
  })
  .refine(...exactlyOneOf(...SELECTOR_KINDS))
  .superRefine(validWithFlags);

export type Signature = z.infer<typeof signatureSchema>;
export type SignatureCheck = z.infer<typeof signatureCheckSchema>;
