import { groupBy, memoize } from '../collections';
import type { Corpus, Execution } from '../corpus/corpus';
import { hashText } from '../hash';
import type { Seen } from './entries';

export const seenOf = ({ id, input, output, prediction }: Execution): Seen => ({
  id,
  inputHash: input?.hash,
  outputHash: output?.hash,
  predicted: prediction?.label,
});

export const contentKey = ({ inputHash, outputHash, predicted }: Seen): string =>
  `${inputHash} ${outputHash} ${predicted}`;

const indexByContent = memoize(
  (corpus: Corpus) => new Map(corpus.executions.map((execution, index) => [contentKey(seenOf(execution)), index])),
);

/** The execution that still shows what a reviewer saw: under the same id, or else with the same input under another. */
export function findSeen(corpus: Corpus, seen: Seen): number | undefined {
  const index = corpus.indexOf.get(seen.id);
  if (index !== undefined) {
    const now = seenOf(corpus.executions[index]);
    const alike = seen.outputHash !== undefined && corpus.alikeOutputs?.get(seen.id)?.has(seen.outputHash);
    if (contentKey(now) === contentKey(alike ? { ...seen, outputHash: now.outputHash } : seen)) return index;
  }
  return seen.inputHash === undefined ? undefined : indexByContent(corpus).get(contentKey(seen));
}

const indicesByInput = memoize((corpus: Corpus) =>
  groupBy(corpus.executions.keys(), (index) => corpus.executions[index].input?.hash),
);

/** The one execution that has the input which a reviewer saw under another id. */
export function findRenamed(corpus: Corpus, { inputHash }: Seen): number | undefined {
  const indices = inputHash === undefined ? undefined : indicesByInput(corpus).get(inputHash);
  return indices?.length === 1 ? indices[0] : undefined;
}

/** Differs once any execution is added, removed or changed, whatever their order. */
export const fingerprintOf = memoize((corpus: Corpus): string => {
  const total = corpus.executions.reduce((sum, execution) => sum + hashText(contentKey(seenOf(execution))), 0);
  return `${corpus.size}-${total.toString(36)}`;
});
