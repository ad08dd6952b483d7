import * as z from 'zod';
import { behaviourCheckSchema } from './behaviour/settings';
import { goldenCheckSchema, metamorphicCheckSchema, trainingCheckSchema } from './oracle-settings';
import { signatureCheckSchema } from './signatures/signature';

/** Each kind's implementation is listed in `src/node/checks/kinds/index.ts`. */
export const checkSettingsSchema = z.discriminatedUnion('kind', [
  signatureCheckSchema,
  goldenCheckSchema,
  metamorphicCheckSchema,
  trainingCheckSchema,
  behaviourCheckSchema,
]);

export const checksSchema = z.array(checkSettingsSchema).superRefine((checks, context) => {
  const repeated = checks.findIndex(
    ({ name }, position) => checks.findIndex((other) => other.name === name) < position,
  );
  if (repeated >= 0)
    context.addIssue({ code: 'custom', path: [repeated, 'name'], message: 'another check has this name' });
});

export type CheckSettings = z.infer<typeof checkSettingsSchema>;
