import { createBirpc, type BirpcReturn } from 'birpc';
import { Worker } from 'node:worker_threads';
import { inEditorTerms } from '../../core/base/command-line';
import { InputError, messageOf } from '../../core/base/errors';
import type { Task } from '../../core/base/task';
import type { Packed } from '../../protocol/channel';
import type { EngineOptions } from '../store/store';
import {
  INPUT_ERROR_MARK,
  type Api,
  type ClientSide,
  type JobParamsOf,
  type Jobs,
  type ParamsOf,
  type ResultOf,
  type WorkerSide,
} from './protocol';
import type { Screen } from './snapshot';

/** How long cancelled work may take to stop by itself, ending the processes that it started, before its thread is ended. */
const CANCEL_GRACE_MS = 2000;

type Arguments<M extends keyof Api> = undefined extends ParamsOf<M> ? [ParamsOf<M>?, Task?] : [ParamsOf<M>, Task?];
type Remote = BirpcReturn<WorkerSide, ClientSide>;

/** An `InputError` of the engine's, worded for the editor. */
export class EngineRefusal extends InputError {
  /** The command line's option that would settle it, such as `encoding`. */
  readonly option?: string;

  constructor(message: string) {
    super(inEditorTerms(message));
    this.option = / \(--([a-z-]+)[^)]*\)$/.exec(message)?.[1];
  }
}

/** Besides an error, only a result's `notes` may name a remedy. */
function withEditorNotes(result: unknown): unknown {
  const notes = (result as { notes?: string[] } | undefined)?.notes;
  return notes ? { ...(result as object), notes: notes.map(inEditorTerms) } : result;
}

/** Runs the engine for one corpus in a worker, which starts on first use and again after it has ended. */
export class EngineClient {
  private connection?: { worker: Worker; remote: Remote };
  private readonly tasks = new Map<number, Task>();
  private tickets = 0;

  constructor(
    /** The path of the built `engine.worker.cjs`. */
    private readonly script: string,
    private readonly corpus: EngineOptions,
    private readonly onEnded?: () => void,
  ) {}

  call<M extends keyof Api>(method: M, ...[params, task]: Arguments<M>): Promise<ResultOf<Api[M]>> {
    return this.send((remote, ticket) => remote.call(ticket, this.corpus, method, params), task);
  }

  /** For a result that goes to a page as it is. */
  pack<M extends keyof Api>(method: M, ...[params, task]: Arguments<M>): Promise<Packed<ResultOf<Api[M]>>> {
    return this.send((remote, ticket) => remote.pack(ticket, this.corpus, method, params), task);
  }

  /** Calls a method, or none, and gives what the review's page then shows. */
  review<M extends keyof Api>(
    call: { position?: string; method?: M; params?: ParamsOf<M> },
    task?: Task,
  ): Promise<Screen & { result: ResultOf<Api[M]> }> {
    return this.send((remote, ticket) => remote.review(ticket, this.corpus, call), task);
  }

  /** The same corpus in another worker, for long work that must not hold up a verdict. */
  another(): EngineClient {
    return new EngineClient(this.script, this.corpus);
  }

  run<J extends keyof Jobs>(job: J, params: JobParamsOf<J>, task?: Task): Promise<ResultOf<Jobs[J]>> {
    return this.send((remote, ticket) => remote.run(ticket, job, params), task);
  }

  dispose(): void {
    this.end(new DOMException('The corpus was closed.', 'AbortError'));
  }

  private async send<R>(request: (remote: Remote, ticket: number) => Promise<unknown>, task: Task = {}): Promise<R> {
    task.signal?.throwIfAborted();
    const { remote } = (this.connection ??= this.connect());
    const ticket = this.tickets++;
    let deadline: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      void remote.cancel.asEvent(ticket);
      deadline = setTimeout(() => this.end(task.signal!.reason as Error), CANCEL_GRACE_MS);
    };
    this.tasks.set(ticket, task);
    task.signal?.addEventListener('abort', cancel);
    try {
      return withEditorNotes(await request(remote, ticket)) as R;
    } catch (error) {
      task.signal?.throwIfAborted();
      throw error instanceof Error && error.cause === INPUT_ERROR_MARK ? new EngineRefusal(error.message) : error;
    } finally {
      clearTimeout(deadline);
      task.signal?.removeEventListener('abort', cancel);
      this.tasks.delete(ticket);
    }
  }

  private connect(): { worker: Worker; remote: Remote } {
    const worker = new Worker(this.script);
    const remote = createBirpc<WorkerSide, ClientSide>(
      { progress: (ticket, progress) => this.tasks.get(ticket)?.progress?.(progress) },
      { post: (data) => worker.postMessage(data), on: (listener) => void worker.on('message', listener), timeout: -1 },
    );
    const stopped = (cause: unknown): void => {
      if (this.connection?.worker !== worker) return;
      this.end(new InputError(`CARIAL's engine stopped (${messageOf(cause)}). Every verdict is saved: try again`));
    };
    worker.on('error', stopped).on('exit', (code) => stopped(`exit code ${code}`));
    return { worker, remote };
  }

  private end(reason: Error): void {
    const { connection } = this;
    if (!connection) return;
    this.connection = undefined;
    void Promise.all(connection.remote.$rejectPendingCalls(({ reject }) => reject(reason)));
    void connection.worker.terminate();
    this.onEnded?.();
  }
}
