import { SIMILAR_EXECUTIONS } from '../../core/views/review';
import type { ReviewStep } from '../../node/engine/protocol';

/** What is left of a request for executions out of turn, once one is answered and the next is on show. */
export function remainderOf(step: ReviewStep, answered: string, next?: string): ReviewStep {
  switch (step.method) {
    case 'reviewOutOfTurn':
    case 'reviewViolations':
      return {
        ...step,
        params: { ...step.params, ids: step.params.ids?.filter((id) => id !== answered) },
      } as ReviewStep;
    case 'reviewChanges':
      // A group of changes is named by a member that awaits review.
      return step.params.id === undefined ? step : { ...step, params: { id: next } };
    case 'moreLikeThis': {
      const { id, count = SIMILAR_EXECUTIONS } = step.params;
      return id === answered ? step : { ...step, params: { id, count: count - 1 } };
    }
    default:
      return step;
  }
}
