import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { InputError, messageOf } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { parseShard, shardSuffix, type Shard } from '../../core/base/shard';
import type { Task } from '../../core/base/task';
import { extensionOf } from '../../core/corpus/languages';
import { parsePrediction, type ExecutionRecord } from '../../core/corpus/record';
import { crashCause } from '../../core/crashes/crashes';
import type { CaptureSettings } from '../../core/settings/capture';
import type { CaptureRequest, CaptureSummary } from '../../protocol/capture';
import { Screen } from '../credentials/screen';
import { fileError, hashOf } from '../files/files';
import { inParallel } from '../run/parallel';
import { pathHider, programOf, type Program } from '../run/program';
import { asOnlyWriter, type Claim } from '../store/claim';
import { makeIgnoredFolder } from '../store/git-files';
import { JOURNAL_NAME } from '../store/layout';
import { KeptExecutions, surveyCorpus } from '../store/ownership';
import { readSettings } from '../store/settings-file';
import { storeContent } from '../store/store-content';
import { FunctionExecutor } from './calls/caller';
import { commit, executionsName } from './commit';
import { FIRST_RUNS, FirstRuns, RunNotes, spreadFirst } from './first-runs';
import { readInput } from './inputs';
import { Journal, resume } from './journal';
import { planCapture, type Capture, type Plan } from './plan';
import { NO_COVERAGE, preparePreset } from './presets';
import { processPerInput, type Executor, type Run } from './presets/executor';
import { loaderFor } from './presets/preset';
import { settleSettings } from './settle-settings';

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
function recorder(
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

async function executorFor({ settings, signal }: Capture, program: Program): Promise<Executor> {
  const { command, options } = program;
  const naming = { root: options.cwd, map: settings.map };
  const context = { command, cwd: options.cwd, options: settings.presetOptions ?? {}, naming, signal };
  const alone = processPerInput(program, await preparePreset(settings.preset, context));
  if (!settings.function) return alone;
  const loader = settings.preset === NO_COVERAGE ? undefined : loaderFor(context);
  return new FunctionExecutor(settings.function, options, alone, loader);
}

async function runPending(capture: Capture, program: Program, { ids, pending }: Plan): Promise<void> {
  const { staging, settings, journal, screen, notes, jobs, signal, progress } = capture;
  const alreadyDone = ids.length - pending.length;
  const queue = spreadFirst(pending);
  // A small shard's few inputs say little about the set-up, and neither do the leftovers of an earlier run.
  const isTrusted = capture.keepGoing || alreadyDone > 0 || (capture.shard && queue.length < FIRST_RUNS);
  const first = new Set(isTrusted ? [] : queue.slice(0, FIRST_RUNS).map(({ id }) => id));
  const gate = new FirstRuns(first, settings.normalExitCodes, ({ whyNoCoverage, ...entry }) => journal.append(entry));
  const toRecord = recorder(staging, settings, program.options.cwd);
  const runNotes = new RunNotes(settings, alreadyDone > 0 || queue.length === 0);
  const executor = await executorFor(capture, program);

  async function runOne({ id, file }: Plan['pending'][number], signal: AbortSignal): Promise<void> {
    const bytes = readInput(file);
    const run = await executor.run({ bytes, name: id, file }, signal);
    const record = screen.clean(await toRecord(id, bytes, run));
    const problem = settings.preset === NO_COVERAGE ? undefined : run.coverageProblem;
    runNotes.add(record, run.output.length, problem);
    const whyNoCoverage = run.profile ? undefined : problem;
    gate.add({ record, inputHash: hashOf(bytes), inputBytes: bytes.length, whyNoCoverage });
  }

  try {
    await inParallel(queue, runOne, { title: 'Capturing', jobs, alreadyDone, signal, progress });
  } finally {
    notes.push(...executor.close());
  }
  notes.push(...runNotes.list());
}

async function prepare(request: CaptureRequest, shard: Shard | undefined, claim: Claim, task: Task): Promise<Capture> {
  const { corpus, onlyNew } = request;
  const { capture: recorded, notCredentials } = await readSettings(corpus);
  const settings = settleSettings(request, recorded);
  const survey = await surveyCorpus(corpus, executionsName(settings, shard), shard);
  const stranger = survey.replaced.find((file) => survey.originals.includes(file));
  if (stranger && !survey.isOurCorpus && !request.replace) {
    throw new InputError(
      'CARIAL did not write this file. Choose to replace it (--replace), which keeps a copy, or capture into another folder',
      { file: stranger },
    );
  }
  const fingerprint = hashOf(JSON.stringify([{ ...settings, inputs: [] }, Boolean(onlyNew)])).slice(0, 16);
  const journal = new Journal(path.join(corpus, JOURNAL_NAME + shardSuffix(shard)), fingerprint);
  return {
    ...request,
    ...{ progress: task.progress, signal: claim.signal, claim, settings, recorded, shard, survey, journal },
    named: request.settings?.inputs ?? [],
    staging: journal.folder,
    keptExecutions: await KeptExecutions.read(survey),
    screen: new Screen(notCredentials, settings),
    notes: [],
  };
}

async function captureInto(capture: Capture): Promise<CaptureSummary> {
  const { corpus, settings, journal, notes } = capture;
  const program = programOf(corpus, settings);
  let isOwnFolder = false;
  try {
    if (capture.restart) journal.discard();
    const changed = await resume(journal, program, settings.function);
    if (changed) notes.push(`The interrupted capture was started over, since ${changed} has changed.`);
    isOwnFolder = !existsSync(journal.folder);
    makeIgnoredFolder(journal.folder);
    const plan = await planCapture(capture);
    const kept = plan.ids.length - plan.pending.length;
    if (kept > 0 && journal.isResumed) notes.push(`Resumed an interrupted capture: ${formatCount(kept)} done already.`);
    await runPending(capture, program, plan);
    return await commit(capture, plan);
  } catch (error) {
    if (isOwnFolder && journal.isEmpty) journal.discard();
    throw error;
  } finally {
    journal.close();
  }
}

/** Runs a program on its inputs and writes the corpus. If it is stopped, the same request carries on from there. */
export async function capture(request: CaptureRequest, task: Task = {}): Promise<CaptureSummary> {
  const folder = path.resolve(request.from, request.corpus);
  let isNew: boolean;
  try {
    isNew = mkdirSync(folder, { recursive: true }) !== undefined;
  } catch (error) {
    throw fileError(error, 'create the corpus', { file: request.corpus });
  }
  try {
    const located = { ...request, corpus: realpathSync(folder), from: realpathSync(request.from) };
    const shard = request.shard === undefined ? undefined : parseShard(request.shard);
    return await asOnlyWriter({ ...task, corpus: located.corpus, shard }, async (claim) =>
      captureInto(await prepare(located, shard, claim, task)),
    );
  } catch (error) {
    throw fileError(error, 'capture', { file: (error as NodeJS.ErrnoException | undefined)?.path ?? request.corpus });
  } finally {
    // Other shards may be about to write there.
    if (isNew && !request.shard && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}
