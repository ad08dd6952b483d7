import { NEIGHBOURS, neighboursOf } from '../analysis/embedding/neighbours';
import type { FailureModel } from '../strategies/classifier/failure-model';
import { hasFeatures, predictionsOf } from '../strategies/classifier/predictions';

const LEAST_SIMILARITY = 0.5;

export interface InferredVerdict {
  failed: boolean;
  /** The execution whose verdict it takes. */
  from: number;
  /** That it is right. */
  chance: number;
}

/**
 * Each prediction with no verdict takes that of its nearest neighbour with the same label and a sure verdict.
 * A failure's neighbours are mostly right all the same, so an inference stands only if it is more likely right than wrong.
 */
export function inferVerdicts({
  corpus,
  verdicts,
  reviewed,
  localChances,
}: FailureModel): Map<number, InferredVerdict> {
  const inferred = new Map<number, InferredVerdict>();
  if (!hasFeatures(corpus)) return inferred;
  const { labelAt } = predictionsOf(corpus);
  const { indices, similarities } = neighboursOf(corpus).peers;
  const sure = new Map<number, boolean>();
  for (const { index, failed, unsure } of verdicts) if (!unsure) sure.set(index, failed);
  const nearest = new Map<number, { from: number; similarity: number }>();
  function link(from: number, to: number, similarity: number): void {
    if (!sure.has(from) || labelAt[from] !== labelAt[to]) return;
    if (similarity > (nearest.get(to)?.similarity ?? 0)) nearest.set(to, { from, similarity });
  }
  for (let owner = 0; owner < corpus.size; owner++) {
    for (let at = owner * NEIGHBOURS; at < (owner + 1) * NEIGHBOURS && similarities[at] >= LEAST_SIMILARITY; at++) {
      if (reviewed[owner] > reviewed[indices[at]]) link(owner, indices[at], similarities[at]);
      else if (reviewed[owner] < reviewed[indices[at]]) link(indices[at], owner, similarities[at]);
    }
  }
  for (const [index, { from }] of nearest) {
    const failed = sure.get(from)!;
    const chance = failed ? localChances[index] : 1 - localChances[index];
    if (chance > 0.5) inferred.set(index, { failed, from, chance });
  }
  return inferred;
}
