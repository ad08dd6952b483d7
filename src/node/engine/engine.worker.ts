import { createBirpc } from 'birpc';
import { parentPort } from 'node:worker_threads';
import { InputError } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import { pack } from '../../protocol/channel';
import type { EngineOptions } from '../store/store';
import { loadMethods } from '.';
import { Engine } from './engine';
import { jobs } from './jobs';
import { INPUT_ERROR_MARK, type Api, type ClientSide, type ReviewCall, type WorkerSide } from './protocol';
import { resume, screenOf, type Screen } from './snapshot';

const methods = loadMethods();
const running = new Map<number, AbortController>();
let latest: Promise<Engine | undefined> = Promise.resolve(undefined);

async function reopen(old: Engine | undefined, options: EngineOptions, task: Task): Promise<Engine> {
  if (old && !(await old.isStale())) return old;
  return Object.assign(await Engine.open(options, task), { review: old?.review, lastRun: old?.lastRun });
}

/** Calls queue here, so that a corpus is read once however many wait for it. */
function engineFor(options: EngineOptions, task: Task): Promise<Engine> {
  const before = latest;
  const opening = before.then((old) => reopen(old, options, task));
  latest = opening.catch(() => before);
  return opening;
}

async function invoke(engine: Engine, name: keyof Api, params: unknown, task: Task): Promise<unknown> {
  const method = (await methods)[name];
  engine.log.refresh();
  return method(engine, params, task);
}

const call = async (options: EngineOptions, method: keyof Api, params: unknown, task: Task): Promise<unknown> =>
  invoke(await engineFor(options, task), method, params, task);

async function review(
  options: EngineOptions,
  { position, method, params }: ReviewCall,
  task: Task,
): Promise<Screen & { result: unknown }> {
  // An answer judges what the reviewer saw, so it is logged against that, and never against a newer output.
  const asShown = method === 'answer' ? await latest : undefined;
  const engine = asShown?.review ? asShown : await engineFor(options, task);
  engine.log.refresh();
  if (position === undefined) engine.review = undefined;
  if (engine !== asShown || !engine.review) await resume(engine, position);
  const result = method && (await invoke(engine, method, params, task));
  const current = engine === asShown ? await engineFor(options, task) : engine;
  current.log.refresh();
  return { ...(await screenOf(current)), result };
}

async function asTask<R>(ticket: number, work: (task: Task) => R | Promise<R>): Promise<R> {
  const controller = new AbortController();
  running.set(ticket, controller);
  try {
    return await work({
      signal: controller.signal,
      progress: (progress) => void client.progress.asEvent(ticket, progress),
    });
  } catch (error) {
    throw error instanceof InputError ? new Error(error.message, { cause: INPUT_ERROR_MARK }) : error;
  } finally {
    running.delete(ticket);
  }
}

const client = createBirpc<ClientSide, WorkerSide>(
  {
    call: (ticket, options, method, params) => asTask(ticket, (task) => call(options, method, params, task)),
    pack: (ticket, options, method, params) =>
      asTask(ticket, async (task) => pack((await call(options, method, params, task)) as object)),
    review: (ticket, options, call) => asTask(ticket, (task) => review(options, call, task)),
    run: (ticket, job, params) =>
      asTask(ticket, (task) => (jobs[job] as (params: unknown, task: Task) => unknown)(params, task)),
    cancel: (ticket) => running.get(ticket)?.abort(),
  },
  { post: (data) => parentPort!.postMessage(data), on: (listener) => parentPort!.on('message', listener), timeout: -1 },
);
