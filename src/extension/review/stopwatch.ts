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
