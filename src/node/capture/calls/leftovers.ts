import timers from 'node:timers';

/** How long work may go on after the function has given its result. A module may leave something open for ever. */
export const GRACE_MS = 2000;
/** A timer that repeats more slowly than this keeps house, and is no work that will come to an end. */
const POLLING_MS = 100;

export const { setTimeout: startTimer, clearTimeout: stopTimer } = timers;

const activeHandles = (): { unref?: () => void }[] =>
  (process as unknown as { _getActiveHandles(): object[] })._getActiveHandles();

/**
 * What a call leaves running. As in any process, such work may still print or fail, so it is waited for. That does not
 * hold for what will never end: distant and repeating timers, and whatever the module opened as it loaded.
 */
export class Leftovers {
  private readonly started: { timer: NodeJS.Timeout; repeats: boolean; isEndless: boolean }[] = [];
  private readonly ours = new Set<object>([process.stdout, process.stderr, ...activeHandles()]);
  private opened: ReturnType<typeof activeHandles> = [];

  constructor() {
    for (const name of ['setTimeout', 'setInterval'] as const) {
      const repeats = name === 'setInterval';
      const watched = new Proxy(timers[name], {
        apply: (start, self, parts) => {
          const timer = Reflect.apply(start, self, parts);
          this.started.push({ timer, repeats, isEndless: parts[1] >= (repeats ? POLLING_MS : GRACE_MS) });
          return timer;
        },
      });
      for (const owner of [globalThis, timers]) Object.assign(owner, { [name]: watched });
    }
  }

  moduleLoaded(): void {
    for (const entry of this.started) entry.isEndless ||= entry.repeats;
    this.opened = activeHandles().filter((handle) => !this.ours.has(handle));
  }

  /** From now on, only work that will end keeps the process alive. */
  resultGiven(): void {
    for (const { timer, isEndless } of this.started) if (isEndless) timer.unref();
    for (const handle of this.opened) handle.unref?.();
  }

  /** Stops the timers. False if something else is left, which a later call could notice. */
  clear(): boolean {
    for (const { timer } of this.started.splice(0)) stopTimer(timer);
    return this.opened.splice(0).length === 0;
  }
}
