import { parsePrediction } from '../../core/capture/prediction';
import type { CaptureSettings } from '../../core/capture/settings';
import { crashCause } from '../../core/corpus/crashes';
import { extensionOf } from '../../core/corpus/languages';
import type { ExecutionRecord } from '../../core/corpus/record';
import { messageOf } from '../../core/errors';
import { storeContent } from '../corpus/store-content';
import { pathHider } from '../run/program';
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

/** Makes the records of a program that runs in `cwd`. The files that they name are written to `staging`. */
export function recorder(
  staging: string,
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
      ...(await storeContent(staging, 'input', input, extensionOf(id))),
      ...(!predicted.prediction && (await storeContent(staging, 'output', output, settings.outputExtension ?? ''))),
      ...{ exitCode, signal, timedOut, stderr },
      ...predicted,
      profile,
    };
  };
}
