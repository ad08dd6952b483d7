// What is wrong with an execution, as the review page, the terminal, the quick picks and the table all ask it.
import { maxBy } from '../core/base/collections';
import { confusionSymptom, regionKey } from '../core/base/format';
import { knownSpelling, nearSymptom, tidyName } from '../core/base/near-name';
import type { Answer, Prediction, ReviewSnapshot, VerdictView, Vocabulary } from './types';

/** What a form asks about. The corpus may change it while the form is open. */
export interface Subject extends Vocabulary {
  /** There for a classifier. It has no label where several executions differ in theirs. */
  prediction?: Partial<Prediction>;
  /** The verdict that stands. */
  verdict?: VerdictView;
  expectedSymptoms?: readonly string[];
}

/** What the reviewer has filled in. */
export interface Form {
  /** Symptoms, or for a prediction at most one true label. Read them with `chosenIn`. */
  chosen: string[];
  /** The names that were new when they were typed. */
  coined?: string[];
  /** Unset while it follows from what is chosen. */
  severity?: string;
  note?: string;
  unsure?: boolean;
}

/** A symptom, or a true label, that can be ticked. */
export interface Choice {
  name: string;
  detail?: string;
  /** The predefined question that it answers. */
  question?: string;
  /** Its place among the numbered keys. */
  position?: number;
}

export function subjectOf(snapshot: ReviewSnapshot): Subject {
  const { execution, expectedSymptoms } = snapshot.offer!;
  return { ...snapshot, prediction: execution.prediction, verdict: execution.verdict, expectedSymptoms };
}

/** What the failure that stands has ticked, if one does. */
function standing({ verdict, prediction }: Subject): readonly string[] | undefined {
  if (verdict?.verdict !== 'fail') return undefined;
  return prediction ? [verdict.label ?? []].flat() : verdict.symptoms;
}

export function newForm(subject: Subject): Form {
  const earlier = standing(subject);
  const expected = subject.prediction ? undefined : subject.expectedSymptoms;
  return { chosen: [...(earlier ?? expected ?? [])], note: earlier && subject.verdict!.note };
}

function knownNames({ prediction, labels, symptoms, questions }: Subject): string[] {
  if (prediction) return labels;
  return [...new Set([...symptoms.map(({ name }) => name), ...questions.flatMap(({ answers }) => answers)])];
}

/** What is ticked, by today's names: a symptom may have been renamed or merged since. */
export function chosenIn({ chosen, coined }: Form, subject: Subject): string[] {
  if (subject.prediction) return chosen;
  function present(name: string, renames: Subject['renames']): string {
    if (subject.symptoms.some((symptom) => symptom.name === name)) return name;
    const rename = renames.findLast(({ from }) => from === name);
    const unused = renames.filter((other) => other !== rename);
    return rename ? present(rename.to, unused) : name;
  }
  return [...new Set(chosen.map((name) => (coined?.includes(name) ? name : present(name, subject.renames))))];
}

function labelChoices({ labels, prediction }: Subject): Choice[] {
  const chances = new Map(Object.entries(prediction!.probabilities ?? {}));
  // A label that is a number is typed: a key with another number would only mislead.
  const numbered = !labels.every((label) => /^\d+$/.test(label));
  return labels
    .filter((label) => label !== prediction!.label)
    .sort((a, b) => (chances.get(b) ?? 0) - (chances.get(a) ?? 0))
    .map((name, position) => ({ name, position: numbered ? position : undefined }));
}

/** Known symptoms in the order first seen, so that each keeps its key, then predefined answers. Labels by likelihood. */
export function choicesOf(form: Form, subject: Subject): Choice[] {
  const known = knownNames(subject);
  const offered = subject.prediction
    ? labelChoices(subject)
    : known.map((name, position) => ({
        name,
        position,
        detail: subject.symptoms.find((symptom) => symptom.name === name)?.severity,
        question: subject.questions.find(({ answers }) => answers.includes(name))?.question,
      }));
  const added = chosenIn(form, subject).filter((name) => !known.includes(name));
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

/** Ticks a name, picked or typed, in the spelling that is already known. A label takes the place of another. */
export function tick<F extends Form>(form: F, subject: Subject, typed: string): F {
  const chosen = chosenIn(form, subject);
  const known = knownSpelling(typed, [...knownNames(subject), ...chosen]);
  const name = known ?? tidyName(typed);
  if (!name) return form;
  const coined = known === undefined ? [...(form.coined ?? []), name] : form.coined;
  return { ...form, coined, chosen: subject.prediction ? [name] : [...new Set([...chosen, name])] };
}

export function toggle<F extends Form>(form: F, subject: Subject, name: string): F {
  const chosen = chosenIn(form, subject);
  if (!chosen.includes(name)) return tick(form, subject, name);
  return { ...form, chosen: chosen.filter((other) => other !== name) };
}

/** Ticks these names and no others. */
export const tickOnly = (form: Form, subject: Subject, names: readonly string[]): Form =>
  names.reduce<Form>((ticked, name) => tick(ticked, subject, name), { ...form, chosen: [] });

/** The ticked names that are new, each with a known one that may have been meant. */
export function newNames(form: Form, subject: Subject): { name: string; near?: string }[] {
  const known = knownNames(subject);
  const added = chosenIn(form, subject).filter((name) => !known.includes(name));
  return added.map((name) => ({ name, near: nearSymptom(name, known) }));
}

/** A slip in a name would make a second region of one defect. Empty if no new name is near a known one. */
export const warningOf = (form: Form, subject: Subject): string =>
  newNames(form, subject)
    .filter(({ near }) => near !== undefined)
    .map(({ name, near }) => `"${name}" is a new ${subject.prediction ? 'label' : 'symptom'}. Was "${near}" meant?`)
    .join(' ');

/** Why the form cannot be saved, if it cannot. */
export function problemWith({ chosen }: Form, { prediction }: Subject): string | undefined {
  if (!prediction) return chosen.length > 0 ? undefined : 'A failure needs a symptom. Pick one or type one.';
  return chosen.includes(prediction.label!) ? `"${prediction.label}" is the predicted label.` : undefined;
}

/** The reviewer's choice, or that of the failure that stands for as long as the same is ticked. */
function givenSeverity(form: Form, subject: Subject): string | undefined {
  const earlier = standing(subject);
  const isSame = earlier && regionKey(earlier.toSorted()) === regionKey(chosenIn(form, subject).toSorted());
  return form.severity ?? (isSame ? subject.verdict!.severity : undefined);
}

function rememberedSeverities(form: Form, subject: Subject): (string | undefined)[] {
  const { prediction, symptoms } = subject;
  const names = prediction ? [confusionSymptom(form.chosen[0], prediction.label ?? '')] : chosenIn(form, subject);
  return names.map((name) => symptoms.find((symptom) => symptom.name === name)?.severity);
}

/** What the engine will record. Unless one is given, it is that of the worst symptom. */
export function severityOf(form: Form, subject: Subject): string {
  const { severities, defaultSeverity } = subject;
  const remembered = rememberedSeverities(form, subject).map((severity) => severity ?? defaultSeverity);
  const level = (name: string): number => severities.findIndex((severity) => severity.name === name);
  return givenSeverity(form, subject) ?? maxBy(remembered, level) ?? defaultSeverity;
}

/** Whether the severity is only a guess, so that a view which goes step by step should ask. */
export const lacksSeverity = (form: Form, subject: Subject): boolean =>
  !subject.prediction && !givenSeverity(form, subject) && rememberedSeverities(form, subject).includes(undefined);

/** A prediction with no label ticked is wrong, and its true label unknown. */
export function answerOf(form: Form, subject: Subject): Omit<Answer, 'id'> {
  const chosen = chosenIn(form, subject);
  const what = subject.prediction ? { label: chosen[0] } : { symptoms: chosen };
  return { verdict: 'fail', unsure: form.unsure, note: form.note, severity: givenSeverity(form, subject), ...what };
}
