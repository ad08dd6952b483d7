import { createBirpc } from 'birpc';
import { parentPort } from 'node:worker_threads';
import { InputError } from '../../core/errors';
import type { Task } from '../../core/task';
import { api } from './api';
import { Engine, type EngineOptions } from './engine';
import { jobs } from './jobs';
import { INPUT_ERROR_MARK, type ClientSide, type WorkerSide } from './protocol';
import { startReview } from './start-review';

/** These speak of what the reviewer has on screen, so they must reach the corpus that it came from. */
const ANSWERS_THE_OFFER = new Set(['answer']);

const running = new Map<number, AbortController>();
let latest: Promise<Engine | undefined> = Promise.resolve(undefined);

async function reopen(old: Engine | undefined, options: EngineOptions, task: Task): Promise<Engine> {
  if (old && !(await old.isStale())) return old;
  const engine = await Engine.open(options, task);
  if (old?.session) await startReview(engine, old.session.options);
  return engine;
}

/** Calls queue here, so that a corpus is read once however many wait for it. */
function engineFor(options: EngineOptions, asItWas: boolean, task: Task): Promise<Engine> {
  const before = latest;
  const opening = before.then((old) => (old && asItWas ? old : reopen(old, options, task)));
  latest = opening.catch(() => before);
  return opening;
}

async function asTask(ticket: number, work: (task: Task) => unknown): Promise<unknown> {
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
    call: (ticket, options, method, params) =>
      asTask(ticket, async (task) => {
        const engine = await engineFor(options, ANSWERS_THE_OFFER.has(method), task);
        engine.log.refresh();
        return (api[method] as (engine: Engine, params: unknown, task: Task) => unknown)(engine, params, task);
      }),
    run: (ticket, job, params) =>
      asTask(ticket, (task) => (jobs[job] as (params: unknown, task: Task) => unknown)(params, task)),
    cancel: (ticket) => running.get(ticket)?.abort(),
  },
  { post: (data) => parentPort!.postMessage(data), on: (listener) => parentPort!.on('message', listener), timeout: -1 },
);
