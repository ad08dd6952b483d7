import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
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
import type { Answer, SymptomView } from '../../protocol/types';
import type { App } from '../app/app';
import { answered, unlinked } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { pickCorpus, pickOne, subjectOf, type Target } from '../app/pick';

export const symptomItem = ({ name, severity, failures }: SymptomView): vscode.QuickPickItem => ({
  label: name,
  description: [severity, plural(failures, 'failure')].filter(Boolean).join(', '),
});

export const askText = (title: string, prompt: string, value?: string): Promise<string> =>
  answered(
    vscode.window.showInputBox({ title, prompt, value, validateInput: (text) => (text.trim() ? undefined : prompt) }),
  );

export async function askMany(items: vscode.QuickPickItem[], title: string, atLeast = 1): Promise<string[]> {
  const picked = await answered(
    vscode.window.showQuickPick(items, { title, canPickMany: true, matchOnDescription: true }),
  );
  if (picked.length < atLeast) throw new InputError(`nothing was changed: tick at least ${atLeast}`);
  return picked.map(({ label }) => label);
}

/** One of the target region's symptoms, or of the whole corpus's. */
export async function askSymptom(
  app: App,
  target: Target,
  title: string,
): Promise<{ corpus: OpenCorpus; symptom: SymptomView }> {
  const corpus = await pickCorpus(app, target);
  await corpus.overview();
  const only = subjectOf(target).region?.symptoms;
  const symptoms = (await corpus.engine.call('symptoms')).symptoms.filter(({ name }) => only?.includes(name) ?? true);
  return {
    corpus,
    symptom: await pickOne(symptoms, symptomItem, { title, lack: `${corpus.name} has no symptom yet` }),
  };
}

/** `usual` comes first, so that Enter alone takes it. */
export async function askSeverity(corpus: OpenCorpus, title: string, usual?: string): Promise<string> {
  const { severities } = await corpus.engine.call('symptoms');
  const items = severities.map(({ name, loss }) => ({ label: name, description: `loss ${loss}` }));
  items.sort((a, b) => Number(b.label === usual) - Number(a.label === usual));
  const placeHolder = usual && `Enter for ${usual}`;
  return (await answered(vscode.window.showQuickPick(items, { title, placeHolder }))).label;
}

/** Says of what is typed what the form would, and gives the form with that name ticked. */
async function askNewName(form: Form, subject: Subject, title: string, prompt: string): Promise<Form> {
  function validateInput(text: string): string | vscode.InputBoxValidationMessage | undefined {
    const typed = tick(form, subject, text);
    const problem = text.trim() ? problemWith(typed, subject) : prompt;
    const message = unlinked(problem ?? warningOf(typed, subject));
    return problem ? message : message && { message, severity: vscode.InputBoxValidationSeverity.Warning };
  }
  return tick(form, subject, await answered(vscode.window.showInputBox({ title, prompt, validateInput })));
}

async function askLabel(form: Form, subject: Subject, title: string): Promise<Form> {
  const another = { label: 'A new label…', alwaysShow: true, names: [] };
  const unknown = { label: 'I do not know the true label', names: [] };
  const known = choicesOf(form, subject).map(({ name }) => ({ label: name, names: [name] }));
  // Enter alone takes the first, which must be what the form holds and never a guess.
  const held = known.filter(({ label }) => form.chosen.includes(label));
  const items = [...new Set([...held, unknown, ...known, another])];
  const picked = await answered(vscode.window.showQuickPick(items, { title }));
  return picked === another
    ? askNewName(form, subject, title, 'Type the new label')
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
