import { LOG_VERSION, type Change, type LogEntry, type ReviewLog } from './entries';

/** A log for reviews that are not to be kept, such as simulated ones. */
export class MemoryLog implements ReviewLog {
  constructor(
    readonly reviewer = 'simulation',
    readonly entries: LogEntry[] = [],
  ) {}

  append(changes: readonly Change[]): void {
    const action = `${this.entries.length}`;
    for (const change of changes) {
      const entry = `${this.entries.length}`;
      const at = new Date(this.entries.length).toISOString();
      this.entries.push({ ...change, version: LOG_VERSION, entry, action, at, reviewer: this.reviewer });
    }
  }
}
