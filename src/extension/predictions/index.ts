import * as vscode from 'vscode';
import type { Served } from '../../protocol/channel';
import type { MarkRequest, PredictionsHost } from '../../protocol/predictions';
import type { App } from '../app/app';
import { withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages, type Page } from '../app/page';
import { runCommand, type Target } from '../app/pick';
import { icon } from '../app/rows';
import { exportSubset, exportTraining, importLabels, pickClassifier } from './labels';

const LABEL_COMMANDS = { exportSubset, importLabels, exportTraining };

/** Undefined if the user thought better of it. */
async function askTrueLabel(
  { id, predicted, rivals }: MarkRequest,
  labels: readonly string[],
): Promise<{ name?: string } | undefined> {
  const item = (name: string, description?: string) => ({ label: name, description, name });
  const another = { label: 'A new label…', alwaysShow: true };
  const items: (vscode.QuickPickItem & { name?: string })[] = [
    ...rivals.map((name) => item(name, 'likely')),
    ...labels.filter((name) => name !== predicted && !rivals.includes(name)).map((name) => item(name)),
    another,
    { label: 'I do not know the true label', alwaysShow: true },
  ];
  const title = `What is the true label of ${id}?`;
  const chosen = await vscode.window.showQuickPick(items, { title });
  if (chosen !== another) return chosen;
  const validateInput = (text: string): string | undefined =>
    text.trim() === predicted ? 'That is the predicted label.' : undefined;
  const typed = (await vscode.window.showInputBox({ title, prompt: 'Type the new label', validateInput }))?.trim();
  return typed ? { name: typed } : undefined;
}

function serve(page: Page<object, undefined>): Served<PredictionsHost> {
  const { corpus } = page;
  const { engine } = corpus;
  let labels: readonly string[] = [];
  return {
    async summary() {
      // Only a corpus that has been read follows changes made elsewhere.
      await corpus.overview();
      const summary = await withProgress('Weighing the predictions', (task) =>
        engine.call('predictionSummary', undefined, task),
      );
      labels = summary.labels;
      return { ...summary, corpus: corpus.name };
    },
    rows: (query, offset, count) => engine.pack('predictionRows', { query, offset, count }),
    execution: (id) => engine.pack('execution', { id }),
    async mark(request) {
      const { id, verdict, unsure, predicted } = request;
      const truth = verdict === 'fail' ? await askTrueLabel(request, labels) : {};
      // Gives the keyboard back to the table.
      page.panel.reveal();
      if (!truth) return false;
      await engine.call('judge', { ids: [id], predicted, answer: { verdict, unsure, label: truth.name } });
      corpus.changed();
      return true;
    },
    async undo() {
      const { what: undone } = await engine.call('undo');
      corpus.changed();
      return undone;
    },
    review: (id) => runCommand('reviewExecution', { corpus, id }),
    run: (command) => runCommand(command, corpus),
  };
}

async function predictionsNodes(corpus: OpenCorpus) {
  if (!(await corpus.overview()).isClassifier) return [];
  const command = { title: 'Show Predictions', command: 'carial.showPredictions', arguments: [corpus] };
  const item = { label: 'Predictions', description: 'table and confusion matrix', iconPath: icon('table'), command };
  return [{ corpus, kind: 'predictions', key: 'predictions', item }];
}

export function predictionsFeature(app: App): void {
  const pages = new Pages<PredictionsHost>(app, {
    name: 'predictions',
    title: ({ name }) => `Predictions: ${name}`,
    serve,
  });
  app.tree.add('corpus', ({ corpus }) => predictionsNodes(corpus), 5);
  app.command('carial.showPredictions', async (target?: Target) => {
    pages.show(await pickClassifier(app, target), undefined);
  });
  for (const [name, act] of Object.entries(LABEL_COMMANDS)) {
    app.command(`carial.${name}`, async (target?: Target) => act(await pickClassifier(app, target)));
  }
}
