import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { getOrAdd } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import type { Shard } from '../../core/base/shard';
import type { Task } from '../../core/base/task';
import { errorCode, fileError, hashOf } from '../files/files';

const BEAT_MS = 500;
const POLL_MS = 100;
/** A claim that has not been touched for this long, by the watcher's own clock, is abandoned. */
const ABANDONED_MS = 15_000;

const WHOLE = 'whole';
/** What shards share: the settings, and the files that executions name. */
const SHARED = 'shared';

/** A claim is an empty folder, which git never commits. Its name gives the part, the machine and the process. */
const CLAIM = /^\.carial-claim\.([\w-]+)\.(\w+)\.(\d+)\.[\w-]+$/;

export interface Claim {
  /** Aborts with the task, or when the claim is lost. */
  signal: AbortSignal;
  /** Throws if this process stood still for so long that another took the claim. */
  confirm(): void;
}

const thisMachine = (): string => hashOf(hostname()).slice(0, 8);

function overlap(a: string, b: string): boolean {
  if (a === b || a === WHOLE || b === WHOLE) return true;
  return a !== SHARED && b !== SHARED && a.split('-of-')[1] !== b.split('-of-')[1];
}

function hasEnded(machine: string, pid: number): boolean {
  try {
    if (machine === thisMachine()) process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

const release = (claim: string): void => rmSync(claim, { recursive: true, force: true });

/** The claims on a part, after those of ended processes are cleared away. */
function claimsOn(corpus: string, part: string): string[] {
  return readdirSync(corpus).flatMap((name) => {
    const [, other, machine, pid] = CLAIM.exec(name) ?? [];
    if (!other || !overlap(part, other)) return [];
    if (!hasEnded(machine, Number(pid))) return path.join(corpus, name);
    release(path.join(corpus, name));
    return [];
  });
}

/** Each contender shows itself before it looks for others, so of two that start together at least one steps back. */
async function acquire(corpus: string, part: string, { signal, progress }: Task): Promise<string> {
  const sightings = new Map<string, { touchedAt: number; seenAt: number }>();
  for (;;) {
    const own = path.join(corpus, ['.carial-claim', part, thisMachine(), process.pid, randomUUID()].join('.'));
    mkdirSync(own, { recursive: true });
    const rivals = claimsOn(corpus, part).filter((claim) => claim !== own);
    if (rivals.length === 0) return own;
    release(own);
    for (const rival of rivals) {
      const touchedAt = statSync(rival, { throwIfNoEntry: false })?.mtimeMs;
      if (touchedAt === undefined) continue;
      const first = getOrAdd(sightings, rival, () => ({ touchedAt, seenAt: performance.now() }));
      if (touchedAt === first.touchedAt) {
        if (performance.now() - first.seenAt > ABANDONED_MS) release(rival);
      } else if (part === SHARED) {
        sightings.delete(rival);
      } else {
        const cause = 'another capture or import is writing this corpus. Try again when it has ended';
        throw new InputError(cause, { file: corpus });
      }
    }
    progress?.({ message: 'Waiting for another capture or import' });
    await delay(POLL_MS * (0.5 + Math.random()));
    signal?.throwIfAborted();
  }
}

async function holding<T>(corpus: string, part: string, task: Task, work: (claim: Claim) => Promise<T>): Promise<T> {
  const own = await acquire(corpus, part, task).catch((error) => {
    throw fileError(error, 'write the corpus', { file: corpus });
  });
  const lost = new AbortController();
  function touch(): void {
    try {
      utimesSync(own, new Date(), new Date());
    } catch (error) {
      const cause = 'another capture or import took the corpus over while this one stood still. Run it again';
      if (errorCode(error) === 'ENOENT') lost.abort(new InputError(cause, { file: corpus }));
    }
  }
  function confirm(): void {
    touch();
    lost.signal.throwIfAborted();
  }
  const beat = setInterval(touch, BEAT_MS).unref();
  try {
    return await work({ signal: task.signal ? AbortSignal.any([task.signal, lost.signal]) : lost.signal, confirm });
  } finally {
    clearInterval(beat);
    release(own);
  }
}

/** Does work as the only writer of a corpus, or of one shard of it. If another writer is at work, it refuses. */
export const asOnlyWriter = <T>(
  { corpus, shard, ...task }: Task & { corpus: string; shard?: Shard },
  work: (claim: Claim) => Promise<T>,
): Promise<T> => holding(corpus, shard ? `${shard.index}-of-${shard.count}` : WHOLE, task, work);

/** Waits until no other shard is changing what they share. */
export const inTurn = (corpus: string, task: Task, work: () => Promise<void>): Promise<void> =>
  holding(corpus, SHARED, task, work);
