import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { Answer, SymptomView } from '../../protocol/types';
import type { App } from '../app/app';
import { answered } from '../app/dialogs';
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

export async function askSeverity(corpus: OpenCorpus, title: string, current?: string): Promise<string> {
  const { severities } = await corpus.engine.call('symptoms');
  const items = severities.map(({ name, loss }) => ({
    label: name,
    description: `loss ${loss}${name === current ? ', as now' : ''}`,
  }));
  return (await answered(vscode.window.showQuickPick(items, { title }))).label;
}

/** One verdict, for `count` executions at once. */
export async function askVerdict(corpus: OpenCorpus, count: number): Promise<Omit<Answer, 'id'>> {
  const title = `One verdict for ${plural(count, 'execution')}`;
  if ((await answered(vscode.window.showQuickPick(['Pass', 'Fail'], { title }))) === 'Pass') return { verdict: 'pass' };
  if ((await corpus.overview()).isClassifier) {
    const label = await answered(vscode.window.showInputBox({ title, prompt: 'Their true label, if you know it' }));
    return { verdict: 'fail', label: label.trim() || undefined };
  }
  const { symptoms: known } = await corpus.engine.call('symptoms');
  const another = { label: 'A new symptom…', alwaysShow: true };
  const picked =
    known.length > 0 ? await askMany([...known.map(symptomItem), another], `${title}: symptoms`) : [another.label];
  const symptoms = picked.filter((name) => name !== another.label);
  if (symptoms.length < picked.length) symptoms.push(await askText(title, 'Say what is wrong'));
  const remembered = symptoms.every((name) => known.find((symptom) => symptom.name === name)?.severity);
  return {
    verdict: 'fail',
    symptoms,
    severity: remembered ? undefined : await askSeverity(corpus, `${title}: severity`),
  };
}
