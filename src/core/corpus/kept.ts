import { memoize } from '../base/collections';
import type { Corpus } from './corpus';

/** Holds one corpus's analyses from one run to the next. It may forget any of them. */
export interface Keeper {
  get<T>(name: string): T | undefined;
  set(name: string, value: unknown): void;
}

// By identity, so that a corpus made from another's parts never inherits its analyses.
const keepers = new WeakMap<Corpus, Keeper>();

export const keepAnalysesOf = (corpus: Corpus, keeper: Keeper): void => void keepers.set(corpus, keeper);

/** Keeps the analyses of a corpus that was made from `origin` beside its own. `name` tells it from any other such. */
export function keepAnalysesBeside(origin: Corpus, corpus: Corpus, name: string): void {
  const keeper = keepers.get(origin);
  if (!keeper) return;
  keepAnalysesOf(corpus, {
    get: (analysis) => keeper.get(`${name} ${analysis}`),
    set: (analysis, value) => keeper.set(`${name} ${analysis}`, value),
  });
}

/** `memoize` for a slow analysis whose result is plain data and follows from the corpus alone. */
export const kept = <T>(name: string, analyse: (corpus: Corpus) => T): ((corpus: Corpus) => T) =>
  memoize((corpus: Corpus): T => {
    const keeper = keepers.get(corpus);
    const known = keeper?.get<T>(name);
    if (known !== undefined) return known;
    const result = analyse(corpus);
    keeper?.set(name, result);
    return result;
  });
