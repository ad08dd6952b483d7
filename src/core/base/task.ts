export interface Progress {
  message: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

/** Handed to slow work, so that it can be watched and stopped. */
export interface Task {
  signal?: AbortSignal;
  progress?: (progress: Progress) => void;
}

export class Stopwatch {
  private before = 0;
  private since?: number;

  constructor(private readonly now: () => number) {}

  get ms(): number {
    return this.before + (this.since === undefined ? 0 : this.now() - this.since);
  }

  setRunning(running: boolean): void {
    this.before = this.ms;
    this.since = running ? this.now() : undefined;
  }

  reset(): void {
    this.setRunning(this.since !== undefined);
    this.before = 0;
  }
}
