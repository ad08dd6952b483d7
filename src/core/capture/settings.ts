import * as z from 'zod';

/** How a corpus was captured, so that it can be captured again. */
export const captureSettingsSchema = z.object({
  normalExitCodes: z.array(z.int()).default([0]).describe('Exit codes that are not crashes.'),
});

export type CaptureSettings = z.infer<typeof captureSettingsSchema>;
