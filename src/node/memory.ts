import { getHeapStatistics } from 'node:v8';
import { InputError, type Place } from '../core/errors';
import { MEGABYTE } from '../core/limits';

/** The heap's limit includes the young generation, in which nothing can stay. */
const YOUNG_GENERATION_BYTES = 48 * MEGABYTE;
/** V8 collects garbage by halfway to its limit, so a heap this full is full of live data. */
const FULL = 0.95;

/** Call it while data piles up: once the heap runs out, V8 ends the process with no useful word. */
export function refuseIfMemoryIsFull(place: Place, moreBytes = 0): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const room = limit - YOUNG_GENERATION_BYTES;
  if (used + moreBytes < FULL * room) return;
  const megabytes = Math.round(room / MEGABYTE);
  throw new InputError(
    `the data does not fit in the ${megabytes} MB of memory that Node.js allows. ` +
      `Use a part of it, or allow more (NODE_OPTIONS=--max-old-space-size=${2 * megabytes})`,
    place,
  );
}
