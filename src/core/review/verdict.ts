import type { Observation } from '../strategies/strategy';
import type { VerdictView } from '../views/execution';
import type { VerdictEntry } from './entries';

/** One reviewer's standing judgement of one execution. */
export interface Verdict extends Observation {
  severity?: string;
  entry: VerdictEntry;
}

export const regionKey = (symptoms: readonly string[]): string => JSON.stringify(symptoms);

export const confusionSymptom = (actual: string | undefined, predicted: string): string =>
  actual === undefined ? `wrongly taken for ${predicted}` : `${actual} taken for ${predicted}`;

export const verdictView = (
  id: string,
  { failed, unsure, symptoms, severity, label, entry }: Verdict,
): VerdictView => ({
  id,
  verdict: failed ? 'fail' : 'pass',
  unsure,
  symptoms,
  severity,
  label,
  note: entry.note,
  reviewer: entry.reviewer,
});
