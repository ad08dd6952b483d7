import type { Observation } from '../strategies/strategy';
import type { VerdictView } from '../views/execution';
import type { VerdictEntry } from './entries';

/** One reviewer's standing judgement of one execution. */
export interface Verdict extends Observation {
  severity?: string;
  entry: VerdictEntry;
}

export const regionKey = (symptoms: readonly string[]): string => JSON.stringify(symptoms);

export const showsAll = (verdict: Verdict, { symptoms }: Pick<Verdict, 'symptoms'>): boolean =>
  symptoms.every((name) => verdict.symptoms.includes(name));

export const confusionSymptom = (actual: string | undefined, predicted: string): string =>
  actual === undefined ? `wrongly taken for ${predicted}` : `${actual} taken for ${predicted}`;

export const SIGNATURE_MOVE = 'signature';

export const isMachineChecked = ({ entry }: Verdict): boolean => entry.selection.move === SIGNATURE_MOVE;

export function verdictView(id: string, verdict: Verdict): VerdictView {
  const { failed, unsure, symptoms, severity, label, entry } = verdict;
  const { note, reviewer } = entry;
  const machineChecked = isMachineChecked(verdict) || undefined;
  return { id, verdict: failed ? 'fail' : 'pass', unsure, symptoms, severity, label, note, reviewer, machineChecked };
}
