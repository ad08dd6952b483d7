import type { Progress } from '../../core/base/task';
import type { EngineOptions } from '../store/store';
import type { MethodsOf, Part } from '.';
import type { jobs } from './jobs';
import type { Screen } from './snapshot';

export type { CheckOptions } from '../checks/run-checks';
export type { ImportRequest } from '../import';
export type { TableSource } from '../import/from-table';
export type { EngineOptions };

export type Api = MethodsOf<Part>;
export type Jobs = typeof jobs;

export type ParamsOf<M extends keyof Api> = Api[M] extends (engine: never, ...rest: infer R) => unknown
  ? R extends []
    ? undefined
    : R[0]
  : never;
export type JobParamsOf<J extends keyof Jobs> = Parameters<Jobs[J]>[0];
export type ResultOf<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** A call that may change what the review's page shows. */
export interface ReviewCall {
  /** What the page last showed. A page that has shown nothing starts afresh. */
  position?: string;
  method?: keyof Api;
  params?: unknown;
}

export interface WorkerSide {
  call(ticket: number, corpus: EngineOptions, method: keyof Api, params: unknown): Promise<unknown>;
  pack(ticket: number, corpus: EngineOptions, method: keyof Api, params: unknown): Promise<Uint8Array>;
  review(ticket: number, corpus: EngineOptions, call: ReviewCall): Promise<Screen & { result: unknown }>;
  run(ticket: number, job: keyof Jobs, params: unknown): Promise<unknown>;
  cancel(ticket: number): void;
}

export interface ClientSide {
  progress(ticket: number, progress: Progress): void;
}

/** A structured clone keeps an error's message and drops its class. */
export const INPUT_ERROR_MARK = 'input';
