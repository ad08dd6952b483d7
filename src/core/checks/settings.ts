import * as z from 'zod';
import { signatureCheckSchema } from './signatures/signature';

export const checkSettingsSchema = z.discriminatedUnion('kind', [signatureCheckSchema]);

export type CheckSettings = z.infer<typeof checkSettingsSchema>;
