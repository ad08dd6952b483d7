import { maxBy } from '../../base/collections';
import { InputError, type Place } from '../../base/errors';
import { confusionSymptom } from '../../base/format';
import type { Execution } from '../../corpus/corpus';
import { defaultSeverity, severityNamed, type Settings } from '../../settings/settings';
import type { Answer } from './entries';

export const tidySymptom = (name: string): string => name.normalize().replace(/\s+/g, ' ').trim();

/** A failure is as severe as its worst symptom. One with no remembered severity counts as the middle level. */
export function expectedSeverity(
  settings: Pick<Settings, 'severities'>,
  symptoms: readonly (SymptomView | undefined)[],
): string {
  const severities = symptoms.map((symptom) =>
    symptom?.severity ? severityNamed(settings, symptom.severity) : defaultSeverity(settings),
  );
  return (maxBy(severities, ({ loss }) => loss) ?? defaultSeverity(settings)).name;
}

/** Checks an answer, and fills in what the reviewer may leave out. */
export function completeAnswer(
  answer: Answer,
  { prediction }: Execution,
  context: { settings: Settings; knownSymptoms: () => SymptomView[]; place?: Place },
): Answer {
  const { id, verdict, label } = answer;
  const { settings, place } = context;
  const note = answer.note?.trim() || undefined;
  if (verdict === 'skip') return { id, verdict, note };

  if (prediction && label !== undefined && (label === prediction.label) !== (verdict === 'pass')) {
    throw new InputError(
      `"${id}" cannot ${verdict}: "${prediction.label}" was predicted and the true label is "${label}"`,
      place,
    );
  }
  const unsure = answer.unsure || undefined;
  if (verdict === 'pass') return { id, verdict, unsure, note };

  const names = (answer.symptoms ?? []).map(tidySymptom).filter(Boolean);
  if (names.length === 0 && prediction) names.push(confusionSymptom(label, prediction.label));
  if (names.length === 0) throw new InputError(`the failure of "${id}" needs at least one symptom`, place);
  // A symptom typed again in another letter case is the same one. Labels that differ in case are not.
  const keyOf = (name: string): string => (prediction ? name : name.toLowerCase());
  const known = new Map(context.knownSymptoms().map((symptom) => [keyOf(symptom.name), symptom]));
  const symptoms = [...new Map(names.map((name) => [keyOf(name), known.get(keyOf(name))?.name ?? name])).values()];
  const severity =
    answer.severity === undefined
      ? expectedSeverity(
          settings,
          symptoms.map((name) => known.get(keyOf(name))),
        )
      : severityNamed(settings, answer.severity, place).name;
  return { id, verdict, unsure, symptoms, severity, label, note };
}

export interface SymptomView {
  name: string;
  /** Remembered from failures that show this symptom alone. */
  severity?: string;
  failures: number;
}
