// What the editor asks of every corpus, or of every key press, and so cannot wait for a worker. Each piece is loaded
// when it is first needed, so that activation waits for no library.
import { validate } from '../../core/base/errors';
import type { locateChecks } from '../checks/edit-checks';

export { folderStamp } from '../files/files';

export const checksIn = async (folder: string): ReturnType<typeof locateChecks> =>
  (await import('../checks/edit-checks')).locateChecks(folder);

/** The file that changes with each new result of a check. It is made first, since a missing folder is only polled. */
export const newsFileOf = async (folder: string): Promise<string> =>
  (await import('../checks/last-results')).touchNewsFile(folder);

export async function checkCaptureSettings(settings: unknown): Promise<void> {
  validate((await import('../../core/settings/capture')).captureSettingsSchema, settings);
}
