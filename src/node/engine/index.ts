import type { Task } from '../../core/base/task';
import type { EngineOptions } from '../store/store';
import type { Engine } from './engine';

/**
 * What a shell can ask of an open corpus. Each method is `(engine, params, task)`, with plain data in and out. A part
 * is loaded only when it is asked for, so that a command starts quickly.
 */
const PARTS = {
  corpus: async () => (await import('./corpus')).corpusApi,
  pruning: async () => (await import('./corpus')).pruningApi,
  review: async () => (await import('./review')).reviewApi,
  report: async () => (await import('./report')).reportApi,
  edits: async () => (await import('./edits')).editsApi,
  changes: async () => (await import('./changes')).changesApi,
  signatures: async () => (await import('./signatures')).signaturesApi,
  debug: async () => (await import('./debug')).debugApi,
  predictions: async () => (await import('./predictions')).predictionsApi,
  checks: async () => (await import('./checks')).checksApi,
  explore: async () => (await import('./explore')).exploreApi,
  behaviour: async () => (await import('./behaviour')).behaviourApi,
};

export type Part = keyof typeof PARTS;
type Intersection<U> = (U extends unknown ? (one: U) => void : never) extends (all: infer I) => void ? I : never;
export type MethodsOf<P extends Part> = Intersection<Awaited<ReturnType<(typeof PARTS)[P]>>>;
export type Method = (engine: Engine, params: unknown, task?: Task) => unknown;

export const loadMethods = async (parts = Object.keys(PARTS) as Part[]): Promise<Record<string, Method>> =>
  Object.assign({}, ...(await Promise.all(parts.map((part) => PARTS[part]()))));

type Bound<Methods> = {
  [M in keyof Methods]: Methods[M] extends (engine: Engine, ...rest: infer A) => infer R ? (...rest: A) => R : never;
};

/** An engine in this thread, as a shell has it: some parts of the API, and no way to what lies behind them. */
export type LocalEngine<P extends Part = never> = Bound<MethodsOf<P | 'corpus'>> & {
  /** The same reading of the corpus, for a review of its own. */
  another(): LocalEngine<P>;
};

export async function openLocalEngine<P extends Part = never>(
  options: EngineOptions,
  parts: P[],
  task?: Task,
): Promise<LocalEngine<P>> {
  const methods = Object.entries(await loadMethods(['corpus', ...parts]));
  const bind = (engine: Engine): LocalEngine<P> =>
    Object.fromEntries([
      ...methods.map(([name, method]) => [name, method.bind(undefined, engine)]),
      ['another', () => bind(engine.another())],
    ]);
  return bind(await (await import('./engine')).Engine.open(options, task));
}
