import path from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { formatCount, plural } from '../../core/base/format';
import type { Reading } from '../../protocol/import';
import { describeImportedLabels, type DifferingChoice } from '../../protocol/predictions';
import { describeExport } from '../../protocol/report';
import type { App } from '../app/app';
import { answered, tell, withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { pickCorpus, pickOne, type Target } from '../app/pick';
import { showNotes, withReading } from '../import/reading';

const FILTERS = { 'CSV or JSON Lines': ['csv', 'jsonl'] };
/** A spreadsheet saves tabs and UTF-16 under other names. */
const IMPORT_FILTERS = { Tables: ['csv', 'jsonl', 'tsv', 'txt', 'json'] };
const LISTED_LABELS = 20;
const LISTED_DIFFERENCES = 5;
const SUBSET_STRATEGIES = ['estimate', 'learn', 'surprise', 'confidence', 'dmos', 'pace', 'random'];

export async function pickClassifier(app: App, target: Target): Promise<OpenCorpus> {
  const corpus = await pickCorpus(app, target);
  if ((await corpus.overview()).isClassifier) return corpus;
  throw new InputError(`${corpus.name} holds no classifier's predictions`);
}

async function askWhereToSave(corpus: OpenCorpus, name: string, title: string): Promise<string> {
  const defaultUri = vscode.Uri.file(path.join(corpus.folder, name));
  return (await answered(vscode.window.showSaveDialog({ defaultUri, title, filters: FILTERS }))).fsPath;
}

export async function exportSubset(corpus: OpenCorpus): Promise<void> {
  const usable = (await corpus.engine.call('strategies')).filter(({ lacks }) => !lacks);
  const { name: strategy } = await pickOne(
    SUBSET_STRATEGIES.flatMap((wanted) => usable.filter(({ name }) => name === wanted)),
    ({ name, description }) => ({ label: name, description }),
    { title: 'What should choose the subset?', lack: 'no strategy suits this corpus' },
  );
  const size = await answered(
    vscode.window.showInputBox({
      title: 'How many inputs?',
      value: '100',
      validateInput: (text) => (/^\s*[1-9]\d*\s*$/.test(text) ? undefined : 'Give a whole number above 0.'),
    }),
  );
  const file = await askWhereToSave(corpus, 'subset.csv', 'Save the subset');
  // The dialog has already asked about a file that exists.
  const params = { file, overwrite: true, strategy, size: Number(size) };
  const exported = await withProgress('Choosing the subset', (task) =>
    corpus.engine.call('exportSubset', params, task),
  );
  tell(`${describeExport(exported, 'input', path.basename(file))} Fill in its label column, then import the labels.`);
}

/** A label that the corpus lacks is as often a slip of the keyboard as a new class. */
async function confirmNewLabels(labels: string[]): Promise<void> {
  const listed = labels.slice(0, LISTED_LABELS).map((label) => `"${label.slice(0, 80)}"`);
  const detail = `${listed.join(', ')}${labels.length > listed.length ? ', …' : ''}\n\nIf one is misspelt, cancel and correct the file.`;
  const question = `The file has ${plural(labels.length, 'label')} that this corpus does not.`;
  await answered(vscode.window.showWarningMessage(question, { modal: true, detail }, 'Import as New Labels'));
}

async function askAboutDiffering(differences: string[]): Promise<DifferingChoice> {
  const listed = differences.slice(0, LISTED_DIFFERENCES).map((difference) => `${difference}.`);
  const detail = [...listed, ...(differences.length > listed.length ? ['…'] : [])].join('\n');
  const question = `The file contradicts ${formatCount(differences.length)} of your verdicts.`;
  const [keep, replace] = ['Keep My Verdicts', 'Replace Them'];
  const chosen = await answered(vscode.window.showWarningMessage(question, { modal: true, detail }, keep, replace));
  return chosen === keep ? 'keep' : 'replace';
}

export async function importLabels(corpus: OpenCorpus): Promise<void> {
  const defaultUri = vscode.Uri.file(corpus.folder);
  const [{ fsPath: file }] = await answered(
    vscode.window.showOpenDialog({ defaultUri, title: 'Import labels', openLabel: 'Import', filters: IMPORT_FILTERS }),
  );
  const { engine } = corpus;
  const reading: Reading = {};
  const { newLabels, differing } = await withReading(file, reading, engine, () =>
    withProgress('Reading labels', (task) => engine.call('labelQuestions', { ...reading, file }, task)),
  );
  if (newLabels.length > 0) await confirmNewLabels(newLabels);
  const choice = differing.length > 0 ? await askAboutDiffering(differing) : undefined;
  const params = { ...reading, file, newLabels: newLabels.length > 0, differing: choice };
  const imported = await withProgress('Importing labels', (task) => engine.call('importLabels', params, task));
  corpus.changed();
  showNotes(imported.notes);
  tell(describeImportedLabels(imported));
}

export async function exportTraining(corpus: OpenCorpus): Promise<void> {
  const file = await askWhereToSave(corpus, 'true-labels.jsonl', 'Save the true labels');
  const exported = await corpus.engine.call('exportTraining', { file, overwrite: true });
  tell(describeExport(exported, 'labelled input', path.basename(file)));
}
