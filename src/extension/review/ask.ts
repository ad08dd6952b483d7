import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { plural } from '../../core/base/format';
import type { SymptomView } from '../../protocol/types';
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

/** `usual` comes first, so that Enter alone takes it. */
export async function askSeverity(corpus: OpenCorpus, title: string, usual?: string): Promise<string> {
  const { severities } = await corpus.engine.call('symptoms');
  const items = severities.map(({ name, loss }) => ({ label: name, description: `loss ${loss}` }));
  items.sort((a, b) => Number(b.label === usual) - Number(a.label === usual));
  const placeHolder = usual && `Enter for ${usual}`;
  return (await answered(vscode.window.showQuickPick(items, { title, placeHolder }))).label;
}
