import type { Progress } from '../../core/task';
import type { api } from './api';
import type { EngineOptions } from './engine';
import type { jobs } from './jobs';

export type Api = typeof api;
export type Jobs = typeof jobs;

export type ParamsOf<M extends keyof Api> = Api[M] extends (engine: never, ...rest: infer R) => unknown
  ? R extends []
    ? undefined
    : R[0]
  : never;
export type JobParamsOf<J extends keyof Jobs> = Jobs[J] extends (params: infer P, task: never) => unknown ? P : never;
export type ResultOf<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

export interface WorkerSide {
  call(ticket: number, corpus: EngineOptions, method: keyof Api, params: unknown): Promise<unknown>;
  run(ticket: number, job: keyof Jobs, params: unknown): Promise<unknown>;
  cancel(ticket: number): void;
}

export interface ClientSide {
  progress(ticket: number, progress: Progress): void;
}

/** A structured clone keeps an error's message and drops its class. */
export const INPUT_ERROR_MARK = 'input';
