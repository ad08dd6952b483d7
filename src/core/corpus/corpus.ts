import { memoize, sum } from '../base/collections';
import type { Prediction, TrainingItem } from './record';
import { selectSets, type SparseSets } from './sparse-sets';

export type Side = 'input' | 'output';

/** An input or an output. */
export interface Content {
  readonly hash: string;
  readonly bytes: number;
  readonly language?: string;
  /** Its path inside the corpus, unless it is inline. */
  readonly file?: string;
  /** Undefined for binary content. */
  text(): string | undefined;
  read(): Uint8Array;
}

export interface Execution {
  readonly id: string;
  /** The ids of the executions that match this one, and so share its verdict. */
  readonly copies: readonly string[];
  readonly input?: Content;
  readonly output?: Content;
  readonly prediction?: Prediction;
  readonly embedding?: ArrayLike<number> & Iterable<number>;
  readonly knownFailure?: string;
}

/** What an execution was before a capture. */
export interface EarlierExecution extends Execution {
  /** `absent` if the capture added it. */
  readonly was: 'normal' | 'crashed' | 'absent';
  readonly cost?: number;
}

/** For each capture after the first, oldest first, the executions that it changed, dropped or added. */
export type History = readonly (readonly EarlierExecution[])[];

export interface Crash {
  readonly id: string;
  readonly input?: Content;
  readonly output?: Content;
  readonly stderr?: string;
}

export interface CrashGroup {
  readonly cause: string;
  /** Smallest input first. */
  readonly crashes: readonly Crash[];
}

/** The executions that can be reviewed, each distinct one once. An `index` anywhere is a position in these arrays. */
export interface Corpus {
  readonly size: number;
  readonly executions: readonly Execution[];
  /** How many executions each one stands for. */
  readonly weights: Uint32Array;
  /** The denominator of the risk. */
  readonly totalWeight: number;
  readonly costs: Float64Array;
  readonly totalCost: number;
  /** For each execution, the positions in `profileKeys` of what it covered. */
  readonly profiles: SparseSets;
  readonly profileKeys: readonly string[];
  /** Largest group first. */
  readonly crashGroups: readonly CrashGroup[];
  readonly training: readonly TrainingItem[];
  /** Every execution is a prediction. */
  readonly isClassifier: boolean;
  /** By id, the hashes of earlier captures' outputs that differ from today's only in masked noise. */
  readonly alikeOutputs?: ReadonlyMap<string, ReadonlySet<string>>;
  /** Holds the ids of copies too, and none of crashes. */
  readonly indexOf: ReadonlyMap<string, number>;
}

type CorpusParts = Pick<Corpus, 'executions' | 'costs' | 'profiles' | 'profileKeys' | 'crashGroups' | 'training'>;

function indexIds(executions: readonly Execution[]): Map<string, number> {
  const indexOf = new Map<string, number>();
  executions.forEach(({ id, copies }, index) => {
    indexOf.set(id, index);
    for (const copy of copies) indexOf.set(copy, index);
  });
  return indexOf;
}

export function assembleCorpus(parts: CorpusParts, indexOf = indexIds(parts.executions)): Corpus {
  const { executions, costs } = parts;
  const weights = new Uint32Array(executions.length).map((_, index) => 1 + executions[index].copies.length);
  return {
    ...parts,
    size: executions.length,
    weights,
    totalWeight: sum(weights),
    totalCost: sum(costs),
    isClassifier: executions.length > 0 && executions.every((execution) => execution.prediction),
    indexOf,
  };
}

/** Some of a corpus as a corpus of its own, which can be reviewed and has a risk. */
export function restrictCorpus(corpus: Corpus, indices: readonly number[]): Corpus {
  return assembleCorpus({
    ...corpus,
    executions: indices.map((index) => corpus.executions[index]),
    costs: Float64Array.from(indices, (index) => corpus.costs[index]),
    profiles: selectSets(corpus.profiles, indices),
    crashGroups: [],
  });
}

/** Every label that a classifier predicted, gave a probability or was trained on, sorted. */
export const labelsOf = memoize(({ executions, training }: Corpus): string[] => {
  const labels = new Set(training.map(({ label }) => label));
  for (const { prediction } of executions) {
    if (!prediction) continue;
    labels.add(prediction.label);
    for (const label in prediction.probabilities) labels.add(label);
  }
  return [...labels].sort(new Intl.Collator('en', { numeric: true }).compare);
});
