import { maxBy } from '../../base/collections';
import { InputError, type Place } from '../../base/errors';
import { confusionSymptom } from '../../base/format';
import { knownSpelling, tidyName } from '../../base/near-name';
import type { Execution } from '../../corpus/corpus';
import { defaultSeverity, severityNamed, type Question, type Settings, type Severity } from '../../settings/settings';
import type { Answer } from './entries';

/** A failure is as severe as its worst symptom. One with no remembered severity counts as the middle level. */
export function expectedSeverity(settings: Settings, symptoms: readonly (SymptomView | undefined)[]): string {
  const severities = symptoms.map((symptom) =>
    symptom?.severity ? severityNamed(settings, symptom.severity) : defaultSeverity(settings),
  );
  return (maxBy(severities, ({ loss }) => loss) ?? defaultSeverity(settings)).name;
}

/** Checks an answer, and fills in what the reviewer may leave out. */
export function completeAnswer(
  answer: Answer,
  { prediction }: Execution,
  context: { settings: Settings; knownSymptoms: () => SymptomView[]; knownLabels: () => string[]; place?: Place },
): Answer {
  const { id, verdict } = answer;
  const { settings, place } = context;
  const note = answer.note?.trim() || undefined;
  if (verdict === 'skip') return { id, verdict, note };

  const label = answer.label && (knownSpelling(answer.label, context.knownLabels()) ?? tidyName(answer.label));
  if (prediction && label !== undefined && (label === prediction.label) !== (verdict === 'pass')) {
    throw new InputError(
      `"${id}" cannot ${verdict}: "${prediction.label}" was predicted and the true label is "${label}"`,
      place,
    );
  }
  const unsure = answer.unsure || undefined;
  if (verdict === 'pass') return { id, verdict, unsure, note };

  const names = (answer.symptoms ?? []).map(tidyName).filter(Boolean);
  if (names.length === 0 && prediction) names.push(confusionSymptom(label, prediction.label));
  if (names.length === 0) throw new InputError(`the failure of "${id}" needs at least one symptom`, place);
  // A symptom typed again in another letter case is the same one. A model's labels may differ only in case.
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

/** The names in which a failure is told. */
export interface Vocabulary {
  /** In the order first seen, so that a symptom keeps its number. */
  symptoms: SymptomView[];
  /** What became of symptoms' earlier names, oldest first. One that was undone is given backwards. */
  renames: { from: string; to: string }[];
  /** Least severe first. */
  severities: Severity[];
  defaultSeverity: string;
  questions: Question[];
  /** A classifier's labels. Empty for a program. */
  labels: string[];
}
