import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parsePrediction } from '../../core/capture/prediction';
import type { CaptureSettings } from '../../core/capture/settings';
import { crashCause } from '../../core/corpus/crashes';
import { extensionOf } from '../../core/corpus/languages';
import type { ExecutionRecord } from '../../core/corpus/record';
import { messageOf } from '../../core/errors';
import { storeContent } from '../corpus/store-content';
import { callScript } from '../run/program';
import type { Run } from './executor';

/** EX_DATAERR. A model that prints no prediction has crashed, whatever it exits with. */
const NOT_A_PREDICTION = 65;

function predictionFields({ output }: Run): Partial<ExecutionRecord> {
  try {
    return parsePrediction(output.toString());
  } catch (error) {
    return { exitCode: NOT_A_PREDICTION, stderr: `Error: the output is not a prediction: ${messageOf(error)}` };
  }
}

/** A corpus is shared, and a stack trace would tell where its author keeps things. */
function pathHider(cwd: string): (stderr: string) => string {
  const under = (folder: string, standIn: string): string[][] =>
    folder === path.dirname(folder)
      ? []
      : [`${pathToFileURL(folder).href}/`, folder + path.sep].map((prefix) => [prefix, standIn]);
  const rules = [[callScript(), path.basename(callScript())], ...under(cwd, ''), ...under(homedir(), `~${path.sep}`)];
  return (stderr) => rules.reduce((text, [from, to]) => text.replaceAll(from, to), stderr);
}

/** Makes the records of one corpus, whose program runs in `cwd`. */
export function recorder(
  corpus: string,
  settings: CaptureSettings,
  cwd: string,
): (id: string, input: Buffer, run: Run) => Promise<ExecutionRecord> {
  const hidePaths = pathHider(cwd);
  return async (id, input, run) => {
    const { output, exitCode, signal, timedOut, profile } = run;
    const stderr = hidePaths(run.stderr) || undefined;
    const predicted = settings.prediction && !crashCause(run, settings.normalExitCodes) ? predictionFields(run) : {};
    return {
      id,
      ...(await storeContent(corpus, 'input', input, extensionOf(id))),
      ...(!predicted.prediction && (await storeContent(corpus, 'output', output, settings.outputExtension ?? ''))),
      ...{ exitCode, signal, timedOut, stderr },
      ...predicted,
      profile,
    };
  };
}
