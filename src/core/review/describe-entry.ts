import { plural, regionName } from '../format';
import { actionOf, type LogEntry } from './entries';

/** The action that wrote an entry, in words. */
export function describeEntry(entry: LogEntry, all: readonly LogEntry[]): string {
  const count = all.filter((other) => actionOf(other) === actionOf(entry)).length;
  switch (entry.kind) {
    case 'verdict':
      return count > 1 ? `the verdicts on ${plural(count, 'execution')}` : `the ${entry.verdict} of ${entry.id}`;
    case 'rename':
      if (entry.ids) return `the split of "${entry.to}" from "${entry.from}"`;
      return count > 1 ? `the merge into "${entry.to}"` : `the change of "${entry.from}" to "${entry.to}"`;
    case 'severity':
      return `the severity of "${entry.symptom}"`;
    case 'signature':
      return `the matches of the signature of "${entry.symptom}"`;
    case 'accept':
      return `the ${entry.reason === undefined ? 'withdrawn ' : ''}acceptance of "${entry.cause ?? regionName(entry.symptoms ?? [])}"`;
    case 'undo':
      return 'an undo';
  }
}
