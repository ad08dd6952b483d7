import { maxBy } from '../../src/core/base/collections';
import type { Answer, OfferView, ReviewSnapshot } from '../../src/protocol/types';
import type { KeyPress } from '../shared/keys';

/** An answer in the making. */
export interface Draft {
  id: string;
  unsure: boolean;
  /** Whether the failure form is open. */
  failing: boolean;
  /** Symptoms, or for a prediction at most one true label. */
  chosen: string[];
  typed: string;
  /** Unset while it follows from the symptoms. */
  severity?: string;
  note: string;
}

/** A symptom, or a true label, that can be picked. */
export interface Choice {
  name: string;
  detail?: string;
  /** The predefined question that it answers. */
  question?: string;
  /** Its place among the numbered keys. */
  position?: number;
}

const DIGITS = '1234567890';

export function newDraft({ execution: { id, verdict, prediction }, expectedSymptoms }: OfferView): Draft {
  const earlier = verdict?.verdict === 'fail' ? verdict : undefined;
  const label = earlier?.label === undefined ? [] : [earlier.label];
  const chosen = prediction ? label : [...(earlier?.symptoms ?? expectedSymptoms ?? [])];
  return {
    id,
    unsure: false,
    failing: false,
    chosen,
    typed: '',
    severity: earlier?.severity,
    note: earlier?.note ?? '',
  };
}

/** 1 to 9 and 0 pick the first ten, and with Shift the next ten. */
export function keyAt(position = Infinity): string | undefined {
  return position < 2 * DIGITS.length ? `${position < DIGITS.length ? '' : '⇧'}${DIGITS[position % 10]}` : undefined;
}

export function positionOfKey({ key, code, shiftKey, ctrlKey, metaKey, altKey }: KeyPress): number | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  // Where digits need Shift, as on a French keyboard, the two tens change places.
  if (/^\d$/.test(key)) return DIGITS.indexOf(key);
  return /^Digit\d$/.test(code) && (shiftKey || key.length === 1) ? 10 + DIGITS.indexOf(code[5]) : undefined;
}

function labelChoices({ labels }: ReviewSnapshot, predicted: string, chances: Record<string, number> = {}): Choice[] {
  const chanceOf = (label: string): number => (Object.hasOwn(chances, label) ? chances[label] : 0);
  // A label that is a number is typed: a key with another number would only mislead.
  const numbered = !labels.every((label) => /^\d+$/.test(label));
  return labels
    .filter((label) => label !== predicted)
    .sort((a, b) => chanceOf(b) - chanceOf(a))
    .map((name, position) => ({ name, position: numbered ? position : undefined }));
}

/** Known symptoms in the order first seen, so that each keeps its key, then predefined answers. Labels by likelihood. */
export function choicesOf(snapshot: ReviewSnapshot, chosen: readonly string[]): Choice[] {
  const { prediction } = snapshot.offer!.execution;
  const { symptoms, questions } = snapshot;
  const offered = prediction
    ? labelChoices(snapshot, prediction.label, prediction.probabilities)
    : [...new Set([...symptoms.map(({ name }) => name), ...questions.flatMap(({ answers }) => answers)])].map(
        (name, position) => ({
          name,
          position,
          detail: symptoms.find((symptom) => symptom.name === name)?.severity,
          question: questions.find(({ answers }) => answers.includes(name))?.question,
        }),
      );
  const added = chosen.filter((name) => !offered.some((choice) => choice.name === name));
  return [...offered, ...added.map((name) => ({ name, detail: 'new' }))];
}

/** The choices that hold every typed word. The very same name comes first, then those that begin alike. */
export function matching(choices: readonly Choice[], typed: string): Choice[] {
  const text = typed.trim().toLowerCase();
  const words = text.split(/\s+/);
  const rank = ({ name }: Choice): number =>
    Number(name === typed.trim()) + Number(name.toLowerCase() === text) + Number(name.toLowerCase().startsWith(text));
  return choices
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)))
    .sort((a, b) => rank(b) - rank(a));
}

/** Adds a name to those chosen, in the spelling that is already known. */
export function withChoice(draft: Draft, snapshot: ReviewSnapshot, typed: string): Draft {
  const text = typed.trim();
  if (!text) return { ...draft, typed: '' };
  if (snapshot.offer!.execution.prediction) return { ...draft, typed: '', chosen: [text] };
  const known = choicesOf(snapshot, draft.chosen).find(({ name }) => name.toLowerCase() === text.toLowerCase());
  return { ...draft, typed: '', chosen: [...new Set([...draft.chosen, known?.name ?? text])] };
}

/** The reviewer's choice, or else what the engine will take: that of the worst symptom. */
export function severityOf(draft: Draft, snapshot: ReviewSnapshot): string {
  const { symptoms, severities, defaultSeverity } = snapshot;
  const remembered = draft.chosen.map(
    (name) => symptoms.find((symptom) => symptom.name === name)?.severity ?? defaultSeverity,
  );
  const level = (name: string): number => severities.findIndex((severity) => severity.name === name);
  return draft.severity ?? maxBy(remembered, level) ?? defaultSeverity;
}

export function failureOf({ id, unsure, chosen, severity, note }: Draft, isPrediction: boolean): Answer {
  return {
    id,
    verdict: 'fail',
    unsure,
    severity,
    note,
    ...(isPrediction ? { label: chosen[0] } : { symptoms: chosen }),
  };
}
