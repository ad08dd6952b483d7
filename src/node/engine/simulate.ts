import path from 'node:path';
import { lookUp } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import type { Corpus } from '../../core/corpus/corpus';
import { answerSchema } from '../../core/review/log/entries';
import type { Settings } from '../../core/settings/settings';
import { SCORED_BUDGET } from '../../core/simulate/scores';
import { simulate, type Simulation, type SimulationOptions } from '../../core/simulate/simulate';
import { truthOf, type Truth } from '../../core/simulate/truth';
import { STRATEGIES } from '../../core/strategies';
import { chartsOf } from '../charts/simulation';
import { writeWhole } from '../files/files';
import { readRecords } from '../files/lines';
import { openCorpus } from '../store/open-corpus';
import { readSettings } from '../store/settings-file';

export async function readTruth(file: string, corpus: Corpus, settings: Settings): Promise<Truth> {
  const answers = [];
  for await (const [answer, place] of readRecords(file, answerSchema)) answers.push({ answer, place });
  return truthOf(corpus, settings, answers, file);
}

export interface SimulationRequest extends Omit<SimulationOptions, keyof Task> {
  folder: string;
  /** The file of true answers. */
  truth: string;
}

export async function simulateCorpus(
  { folder, truth, ...options }: SimulationRequest,
  task: Task = {},
): Promise<{ simulation: Simulation; scoredBudget: number }> {
  // Mistakes in the request are reported before a large corpus is read.
  for (const name of options.strategies ?? []) lookUp(STRATEGIES, name, 'strategy');
  const settings = await readSettings(folder);
  const corpus = await openCorpus(folder, { settings }, task);
  const simulation = simulate(corpus, settings, await readTruth(truth, corpus, settings), { ...options, ...task });
  return { simulation, scoredBudget: SCORED_BUDGET };
}

/** Writes the figures and their charts into a folder, and gives the files' names. */
export async function saveSimulation({ simulation, out }: { simulation: Simulation; out: string }): Promise<string[]> {
  const files = { 'simulation.json': `${JSON.stringify(simulation)}\n`, ...chartsOf(simulation) };
  for (const [name, text] of Object.entries(files)) await writeWhole(path.join(out, name), text);
  return Object.keys(files);
}
