import { formatCount, plural } from '../../core/base/format';
import type { ImportResult } from '.';

export function describeImport({
  executions,
  withCoverage,
  knownFailures,
  predictions,
  training,
}: ImportResult): string {
  const details = [
    withCoverage > 0 && `${formatCount(withCoverage)} with coverage`,
    knownFailures > 0 && plural(knownFailures, 'known failure'),
    training > 0 && plural(training, 'training item'),
  ];
  return [`Imported ${plural(executions, predictions > 0 ? 'prediction' : 'execution')}`, ...details]
    .filter(Boolean)
    .join(', ');
}

export function describeReplacement({ replaced, changes }: ImportResult): string | undefined {
  if (!changes) return replaced.length > 0 ? `Replaced ${replaced.join(', ')}.` : undefined;
  const counts = Object.entries(changes).map(([kind, count]) => `${formatCount(count)} ${kind}`);
  return `Replaced ${replaced.join(', ')}: ${counts.join(', ')}. Reviews and settings are kept.`;
}
