import { hash } from 'node:crypto';
import type { Comparison, ExecutionView } from '../../core/views/execution';
import { pack, type Packed } from '../../core/views/packed';
import type { ReviewSnapshot } from '../../core/views/review';
import type { Engine } from './engine';

/** A snapshot for the page, and the little of it that the extension host needs. */
export interface ReviewReply {
  snapshot: Packed<ReviewSnapshot>;
  /** Of the execution on offer. There is none when the review is done. */
  id?: string;
  /** The same for as long as there is nothing new to look at. */
  sight: string;
  /** Whether the execution comes out of turn, because the reviewer asked. */
  isRequested: boolean;
  /** When it changes, the corpus was read again, and what the reviewer asked for is forgotten. */
  stamp: string;
}

function sightOf({ id, input, output, prediction }: Partial<ExecutionView> = {}, comparison?: Comparison): string {
  return hash('sha1', JSON.stringify([id, input, output, prediction, comparison]));
}

export function replyOf(snapshot: ReviewSnapshot, { activeSession, stamp }: Engine): ReviewReply {
  const { execution, comparison } = snapshot.offer ?? {};
  return {
    snapshot: pack(snapshot),
    id: execution?.id,
    sight: sightOf(execution, comparison),
    isRequested: activeSession.hasRequests,
    stamp,
  };
}
