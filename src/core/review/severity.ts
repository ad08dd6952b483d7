import { maxBy } from '../collections';
import { InputError, type Place } from '../errors';
import type { Settings, Severity } from '../settings/settings';

export function severityNamed({ severities }: Settings, name: string, place?: Place): Severity {
  const wanted = name.trim().toLowerCase();
  const severity = severities.find((candidate) => candidate.name.toLowerCase() === wanted);
  if (severity) return severity;
  const names = severities.map((candidate) => candidate.name).join(', ');
  throw new InputError(`unknown severity "${name}". This corpus's severities are: ${names}`, place);
}

export const defaultSeverity = ({ severities }: Settings): Severity => severities[(severities.length - 1) >> 1];

/** Losses grow by factors, so nearness is a ratio. */
export const severityNearest = ({ severities }: Settings, loss: number): Severity =>
  maxBy(severities, (severity) => -Math.abs(Math.log(severity.loss / loss)))!;

export function worstSeverity(settings: Settings, failures: readonly { severity?: string }[]): string | undefined {
  const severities = failures.flatMap(({ severity }) =>
    severity === undefined ? [] : severityNamed(settings, severity),
  );
  return maxBy(severities, ({ loss }) => loss)?.name;
}

export function confusionLoss(settings: Settings, actual?: string, predicted?: string): number | undefined {
  if (predicted === undefined) return undefined;
  return settings.confusions.find(
    (confusion) => (confusion.actual ?? actual) === actual && (confusion.predicted ?? predicted) === predicted,
  )?.loss;
}
