import { memoize } from '../collections';
import type { Corpus, Execution } from '../corpus/corpus';
import type { Seen } from './entries';

export const seenOf = ({ id, input, output, prediction }: Execution): Seen => ({
  id,
  inputHash: input?.hash,
  outputHash: output?.hash,
  predicted: prediction?.label,
});

const contentKey = ({ inputHash, outputHash, predicted }: Seen): string => `${inputHash} ${outputHash} ${predicted}`;

const indexByContent = memoize(
  (corpus: Corpus) => new Map(corpus.executions.map((execution, index) => [contentKey(seenOf(execution)), index])),
);

/** The execution that still shows what a reviewer saw: under the same id, or else with the same input under another. */
export function findSeen(corpus: Corpus, seen: Seen): number | undefined {
  const index = corpus.indexOf.get(seen.id);
  if (index !== undefined && contentKey(seenOf(corpus.executions[index])) === contentKey(seen)) return index;
  return seen.inputHash === undefined ? undefined : indexByContent(corpus).get(contentKey(seen));
}
