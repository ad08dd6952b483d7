import type { Place } from '../../core/base/errors';
import type { Task } from '../../core/base/task';

/** A job's code is loaded when it is first run, so that a command starts quickly. */
const job =
  <A extends [params?: unknown, task?: Task], R>(load: () => Promise<(...args: A) => R>) =>
  async (...args: A): Promise<Awaited<R>> =>
    await (
      await load()
    )(...args);

/** Work that needs no open corpus. Each job is `(params, task)`, with plain data in and out. */
export const jobs = {
  capture: job(async () => (await import('../capture/capture')).capture),
  importCorpus: job(async () => (await import('../import')).importCorpus),
  filesToReplace: job(async () => (await import('../import/corpus-writer')).filesToReplace),
  firstLines: job(async () => (await import('../import/table')).firstLines),
  previewTable: job(async () => (await import('../import/from-table')).previewTable),
  inspectCoverage: job(async () => (await import('../coverage/inspect')).inspectCoverage),
  compareWeightLogs: job(async () => (await import('../checks/training')).compareWeightLogs),
  terminalDebugger: job(async () => (await import('../debug/launch')).terminalDebugger),
  checkReviewOptions: job(async () => (await import('./review')).checkReviewOptions),
  clusterTree: job(async () => (await import('./tree')).clusterTree),
  simulate: job(async () => (await import('./simulate')).simulateCorpus),
  saveSimulation: job(async () => (await import('./simulate')).saveSimulation),

  guessPreset: async ({ command, cwd }: { command: string[]; cwd: string }): Promise<string> =>
    (await import('../capture/presets')).guessPreset(command, cwd),

  // What there is to choose from, so that a new row in a table shows in every shell.
  presets: job(async () => (await import('../capture/presets')).listPresets),
  importSources: job(async () => (await import('../import')).importSources),
  coverageFormats: job(async () => (await import('../coverage/inspect')).coverageFormats),
  reportFormats: job(async () => (await import('../report')).reportFormats),
  strategies: job(async () => (await import('./review')).listStrategies),
  treeChoices: job(async () => (await import('./tree')).treeChoices),
};

/** The lines that a program pipes to this process, decoded and bounded as those of a corpus's files are. */
export const standardInput = async (): Promise<AsyncGenerator<[string, Place]>> =>
  (await import('../files/lines')).splitLines(process.stdin, 'standard input');
