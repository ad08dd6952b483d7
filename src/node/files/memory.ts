import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { InputError, type Place } from '../../core/base/errors';
import { MEGABYTE } from '../../core/base/limits';

/** The heap's limit includes the young generation, in which nothing can stay. */
const YOUNG_GENERATION_BYTES = 48 * MEGABYTE;
/** V8 collects garbage by halfway to its limit, so a heap this full is full of live data. */
const FULL = 0.95;

/** Asking the system is slow beside reading one row. */
const CALLS_A_SYSTEM_CHECK = 64;

let calls = 0;

/** Texts and typed arrays lie outside the heap, and there the system ends the process with no word at all. */
function refuseIfMachineIsFull(place: Place): void {
  const room = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (process.memoryUsage.rss() < FULL * room) return;
  const cause = `the data does not fit in the ${Math.round(room / MEGABYTE)} MB of memory that this machine has`;
  throw new InputError(`${cause}. Use a part of it, or a larger machine`, place);
}

/** Call it while data piles up: once the heap runs out, V8 ends the process with no useful word. */
export function refuseIfMemoryIsFull(place: Place, moreBytes = 0): void {
  if (++calls % CALLS_A_SYSTEM_CHECK === 0) refuseIfMachineIsFull(place);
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

/**
 * A large buffer that is kept for long. Starting a process copies the page tables of ordinary buffers, so each run of
 * a program would slow with the size of the corpus. V8 keeps a resizable buffer out of that copy.
 */
export const allocateSlab = (bytes: number): Buffer<ArrayBuffer> =>
  Buffer.from(new ArrayBuffer(bytes, { maxByteLength: bytes }), 0, bytes);
