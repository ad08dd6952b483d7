import * as z from 'zod';

export const checkSettingsSchema = z.looseObject({ name: z.string().min(1), kind: z.string() });

export type CheckSettings = z.infer<typeof checkSettingsSchema>;
