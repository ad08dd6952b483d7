import { createBirpc } from 'birpc';
import { parentPort } from 'node:worker_threads';
import { InputError } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import type { ReviewSnapshot } from '../../core/review/session/views';
import { pack } from '../../protocol/channel';
import type { EngineOptions } from '../store/store';
import { api } from '.';
import { Engine } from './engine';
import { jobs } from './jobs';
import {
  INPUT_ERROR_MARK,
  type Api,
  type ClientSide,
  type PlainMethod,
  type ReviewStep,
  type WorkerSide,
} from './protocol';
import { replyOf, startReview, type ReviewReply } from './review';

const running = new Map<number, AbortController>();
let latest: Promise<Engine | undefined> = Promise.resolve(undefined);
/** The corpus that the offer on screen came from, which may since have been read again. */
let shown: Engine | undefined;

async function reopen(old: Engine | undefined, options: EngineOptions, task: Task): Promise<Engine> {
  if (old && !(await old.isStale())) return old;
  const engine = await Engine.open(options, task);
  if (!old?.session || engine.corpus.size === 0) return engine;
  const resumed = old.session.options;
  // Its set may have left the corpus, or its strategy may no longer suit it.
  await startReview(engine, resumed).catch(() =>
    startReview(engine, { ...resumed, scope: undefined, strategy: undefined }),
  );
  return engine;
}

/** Calls queue here, so that a corpus is read once however many wait for it. */
function engineFor(options: EngineOptions, task: Task): Promise<Engine> {
  const before = latest;
  const opening = before.then((old) => reopen(old, options, task));
  latest = opening.catch(() => before);
  return opening;
}

function invoke(engine: Engine, method: keyof Api, params: unknown, task: Task): unknown {
  engine.log.refresh();
  return (api[method] as (engine: Engine, params: unknown, task: Task) => unknown)(engine, params, task);
}

const call = async (options: EngineOptions, method: PlainMethod, params: unknown, task: Task): Promise<unknown> =>
  invoke(await engineFor(options, task), method, params, task);

async function review(options: EngineOptions, { method, params }: ReviewStep, task: Task): Promise<ReviewReply> {
  // An answer judges what the reviewer saw, so it is logged against that, and never against a newer output.
  const engine = method === 'answer' && shown ? shown : await engineFor(options, task);
  const snapshot = (await invoke(engine, method, params, task)) as ReviewSnapshot;
  const reply = replyOf(snapshot, engine);
  if (method === 'answer' && (await engine.isStale()))
    return review(options, { method: 'reviewSnapshot' }, task).catch(() => reply);
  shown = engine;
  return reply;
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
    review: (ticket, options, step) => asTask(ticket, (task) => review(options, step, task)),
    run: (ticket, job, params) =>
      asTask(ticket, (task) => (jobs[job] as (params: unknown, task: Task) => unknown)(params, task)),
    cancel: (ticket) => running.get(ticket)?.abort(),
  },
  { post: (data) => parentPort!.postMessage(data), on: (listener) => parentPort!.on('message', listener), timeout: -1 },
);
