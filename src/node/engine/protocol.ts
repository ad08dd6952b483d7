import type { Progress } from '../../core/base/task';
import type { ReviewSnapshot } from '../../core/review/session/views';
import type { EngineOptions } from '../store/store';
import type { api } from '.';
import type { jobs } from './jobs';
import type { ReviewReply } from './review';

export type Api = typeof api;
export type Jobs = typeof jobs;

export type ParamsOf<M extends keyof Api> = Api[M] extends (engine: never, ...rest: infer R) => unknown
  ? R extends []
    ? undefined
    : R[0]
  : never;
export type JobParamsOf<J extends keyof Jobs> = Jobs[J] extends (params: infer P, task: never) => unknown ? P : never;
export type ResultOf<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** The methods that say what to review. They go through `review`, so that the worker knows what is on show. */
type ReviewMethod = { [M in keyof Api]: ResultOf<Api[M]> extends ReviewSnapshot ? M : never }[keyof Api];
export type PlainMethod = Exclude<keyof Api, ReviewMethod>;

/** A call of one of them, as plain data that can be kept and made again. */
export type ReviewStep = {
  [M in ReviewMethod]: { method: M } & (ParamsOf<M> extends undefined
    ? { params?: undefined }
    : { params: ParamsOf<M> });
}[ReviewMethod];

export interface WorkerSide {
  call(ticket: number, corpus: EngineOptions, method: PlainMethod, params: unknown): Promise<unknown>;
  pack(ticket: number, corpus: EngineOptions, method: PlainMethod, params: unknown): Promise<Uint8Array>;
  review(ticket: number, corpus: EngineOptions, step: ReviewStep): Promise<ReviewReply>;
  run(ticket: number, job: keyof Jobs, params: unknown): Promise<unknown>;
  cancel(ticket: number): void;
}

export interface ClientSide {
  progress(ticket: number, progress: Progress): void;
}

/** A structured clone keeps an error's message and drops its class. */
export const INPUT_ERROR_MARK = 'input';
