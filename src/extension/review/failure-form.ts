// The failure form in quick picks. Load it with import(), since it brings a library that activation does not need.
import * as vscode from 'vscode';
import { plural } from '../../core/base/format';
import {
  answerOf,
  choicesOf,
  lacksSeverity,
  newForm,
  problemWith,
  severityOf,
  tick,
  tickOnly,
  warningOf,
  type Form,
  type Subject,
} from '../../protocol/failure-form';
import type { Answer } from '../../protocol/types';
import { answered, pickTyping, unlinked } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { askMany, askSeverity } from './ask';

/** Says of what is typed what the form would, and gives the form with that name ticked. */
async function askNewName(form: Form, subject: Subject, title: string, prompt: string, value?: string): Promise<Form> {
  function validateInput(text: string): string | vscode.InputBoxValidationMessage | undefined {
    const typed = tick(form, subject, text);
    const problem = text.trim() ? problemWith(typed, subject) : prompt;
    const message = unlinked(problem ?? warningOf(typed, subject));
    return problem ? message : message && { message, severity: vscode.InputBoxValidationSeverity.Warning };
  }
  return tick(form, subject, await answered(vscode.window.showInputBox({ title, prompt, value, validateInput })));
}

async function askLabel(form: Form, subject: Subject, title: string): Promise<Form> {
  const another = { label: 'A new label…', alwaysShow: true, names: [] };
  const unknown = { label: 'I do not know the true label', names: [] };
  const known = choicesOf(form, subject).map(({ name }) => ({ label: name, names: [name] }));
  // Enter alone takes the first, which must be what the form holds and never a guess.
  const held = known.filter(({ label }) => form.chosen.includes(label));
  const items = [...new Set([...held, unknown, ...known, another])];
  const [picked, typed] = await pickTyping(items, title);
  return picked === another
    ? askNewName(form, subject, title, 'Type the new label', typed)
    : tickOnly(form, subject, picked.names);
}

async function askSymptoms(form: Form, subject: Subject, title: string): Promise<Form> {
  const another = { label: 'A new symptom…', alwaysShow: true };
  const known = choicesOf(form, subject).map(({ name, detail, question }) => ({
    label: name,
    description: [question, detail].filter(Boolean).join(' '),
    picked: form.chosen.includes(name),
  }));
  const picked = known.length > 0 ? await askMany([...known, another], `${title}: symptoms`) : [another.label];
  const ticked = tickOnly(
    form,
    subject,
    picked.filter((name) => name !== another.label),
  );
  return picked.includes(another.label) ? askNewName(ticked, subject, title, 'Say what is wrong') : ticked;
}

/** The failure form, step by step. `rivals` lead the labels that the model's probabilities do not rank. */
export async function askFailure(
  corpus: OpenCorpus,
  ids: string[],
  title: string,
  rivals: string[] = [],
): Promise<Omit<Answer, 'id'>> {
  const asked = await corpus.engine.call('formSubject', { ids });
  const subject = { ...asked, labels: [...new Set([...rivals, ...asked.labels])] };
  const form = await (subject.prediction ? askLabel : askSymptoms)(newForm(subject), subject, title);
  if (lacksSeverity(form, subject))
    form.severity = await askSeverity(corpus, `${title}: severity`, severityOf(form, subject));
  return answerOf(form, await corpus.engine.call('formSubject', { ids }));
}

/** One verdict, for all of these executions at once. */
export async function askVerdict(corpus: OpenCorpus, ids: string[]): Promise<Omit<Answer, 'id'>> {
  const title = `One verdict for ${plural(ids.length, 'execution')}`;
  const verdict = await answered(vscode.window.showQuickPick(['Pass', 'Fail'], { title }));
  return verdict === 'Pass' ? { verdict: 'pass' } : askFailure(corpus, ids, title);
}
