import type { Execution } from '../../core/corpus/corpus';
import { InputError, type Place } from '../../core/errors';
import type { Circumstances } from '../../core/review/reviewed-corpus';
import { hashText } from '../../core/hash';

const TOKEN = /^([\w-]+):([\w-]+):(\d{1,15}):([1-9]\d{0,4}):([\d.e-]*):(\w+)$/;

/** Names an execution and its input, but not its prediction: a true label outlasts a retraining. */
export const keyOf = ({ id, input }: Execution): string =>
  [id, `${input?.hash} ${id}`].map((text) => hashText(text).toString(36)).join('_');

/**
 * How an execution was chosen, as one word. A spreadsheet would round a probability in a column of its own, and may
 * turn the id 007 into 7, but it leaves this alone.
 */
export const toToken = (execution: Execution, { selection, setup }: Circumstances): string =>
  [
    selection.strategy,
    selection.move,
    setup!.seed,
    setup!.plannedReviews,
    selection.probability,
    keyOf(execution),
  ].join(':');

export function fromToken(token: string, place: Place): { key: string; circumstances: Circumstances } {
  const [, strategy, move, seed, plannedReviews, chance, key] = TOKEN.exec(token) ?? [];
  const probability = chance ? Number(chance) : undefined;
  if (!key || (probability !== undefined && !(probability > 0 && probability <= 1))) {
    throw new InputError(`"${token.slice(0, 80)}" in column "selection" is not as it was exported`, place);
  }
  const setup = { seed: Number(seed), plannedReviews: Number(plannedReviews) };
  return { key, circumstances: { selection: { strategy, move, probability }, setup } };
}
