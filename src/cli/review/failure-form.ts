import { regionName } from '../../core/base/format';
import { knownSpelling } from '../../core/base/near-name';
import {
  choicesOf,
  lacksSeverity,
  newNames,
  problemWith,
  severityOf,
  tick,
  tickOnly,
  type Form,
  type Subject,
} from '../../protocol/failure-form';
import { say } from '../common/output';
import type { Prompter } from './prompter';

const numbered = (names: readonly string[]): string => names.map((name, i) => `${i + 1} ${name}`).join('   ');

/** `1 3; link is relative` gives the first and third of `names` and a new one. Undefined if a number names nothing. */
export function pickNames(typed: string, names: readonly string[]): string[] | undefined {
  const picked = typed
    .split(';')
    .map((part) => part.trim())
    .filter(Boolean)
    .flatMap((part) =>
      /^[\d\s,]+$/.test(part) ? (part.match(/\d+/g) ?? []).map((number) => names[+number - 1]) : [part],
    );
  return picked.every(Boolean) ? picked : undefined;
}

async function askNames(prompter: Prompter, prompt: string, names: readonly string[]): Promise<string[] | undefined> {
  if (names.length > 0) say(numbered(names));
  for (;;) {
    const typed = await prompter.line(prompt);
    if (typed === undefined) return undefined;
    const picked = pickNames(typed, names);
    if (picked) return picked;
    say('That number is not in the list.');
  }
}

async function askLabel(prompter: Prompter, form: Form, subject: Subject): Promise<Form | undefined> {
  const labels = choicesOf(form, subject).map(({ name }) => name);
  say(labels.join('   '));
  const held = form.chosen.length > 0 ? `Enter for ${form.chosen[0]}, ? if unknown` : 'Enter if unknown';
  for (;;) {
    const typed = await prompter.line(`True label, or its beginning (${held}): `);
    if (typed === undefined) return undefined;
    const asTyped = tick(form, subject, typed);
    const [added] = newNames(asTyped, subject);
    if (!added) return asTyped;
    if (typed === '?') return tickOnly(form, subject, []);
    const matches = labels.filter((label) => label.toLowerCase().startsWith(typed.toLowerCase()));
    if (matches.length === 1) return tick(form, subject, matches[0]);
    const near = added.near === undefined ? '' : `, and "${added.near}" is near`;
    if (matches.length > 1) say(`That could be ${matches.join(' or ')}.`);
    else if ((await prompter.key(`"${typed}" is a new label${near}. Use it? (y/n) `)) === 'y') return asTyped;
  }
}

async function askSymptoms(prompter: Prompter, form: Form, subject: Subject): Promise<Form | undefined> {
  const symptoms: string[] = [];
  for (const { question, answers } of subject.questions) {
    say(question);
    const picked = await askNames(prompter, 'Numbers (Enter for none): ', answers);
    if (!picked) return undefined;
    symptoms.push(...picked);
  }
  const known = subject.symptoms.map(({ name }) => name);
  const held = symptoms.length === 0 && form.chosen.length > 0 ? ` (Enter for ${regionName(form.chosen)})` : '';
  const prompt = known.length > 0 ? 'Symptoms, by number or as new text, with ";" between' : 'Symptom';
  const picked = await askNames(prompter, `${prompt}${held}: `, known);
  if (!picked) return undefined;
  symptoms.push(...picked);
  return symptoms.length > 0 ? tickOnly(form, subject, symptoms) : form;
}

async function askSeverity(prompter: Prompter, form: Form, subject: Subject): Promise<Form | undefined> {
  const levels = subject.severities.map(({ name }) => name);
  const usual = severityOf(form, subject);
  for (;;) {
    const picked = await askNames(prompter, `Severity (Enter for ${usual}): `, levels);
    if (!picked) return undefined;
    const [typed = usual] = picked;
    const severity = knownSpelling(typed, levels);
    if (severity) return { ...form, severity };
    say(`"${typed}" is not in the list.`);
  }
}

/** Fills in the form, prompt by prompt. Undefined if the reviewer backs out. */
export async function askFailure(prompter: Prompter, start: Form, subject: Subject): Promise<Form | undefined> {
  const form = await (subject.prediction ? askLabel : askSymptoms)(prompter, start, subject);
  if (!form || (!subject.prediction && problemWith(form, subject))) return undefined;
  return lacksSeverity(form, subject) ? askSeverity(prompter, form, subject) : form;
}
