import * as vscode from 'vscode';
import type { MarkRequest, PredictionsHost, PredictionsView } from '../../core/views/predictions';
import type { App } from '../app';
import type { OpenCorpus } from '../corpora/open-corpus';
import { Pages, type Page } from '../page';
import type { Target } from '../pick';
import { withProgress } from '../progress';
import { icon } from '../tree/nodes';
import { exportSubset, exportTraining, importLabels, pickClassifier } from './labels';

const LABEL_COMMANDS = { exportSubset, importLabels, exportTraining };

/** Undefined if the user thought better of it. */
async function askTrueLabel(
  { id, predicted, rivals }: MarkRequest,
  labels: readonly string[],
): Promise<{ name?: string } | undefined> {
  const item = (name: string, description?: string) => ({ label: name, description, name });
  const items: (vscode.QuickPickItem & { name?: string })[] = [
    ...rivals.map((name) => item(name, 'likely')),
    ...labels.filter((name) => name !== predicted && !rivals.includes(name)).map((name) => item(name)),
    { label: 'I do not know the true label', alwaysShow: true },
  ];
  return vscode.window.showQuickPick(items, { title: `What is the true label of ${id}?` });
}

function serve(page: Page<PredictionsView, undefined>): PredictionsHost {
  const { corpus } = page;
  const { engine } = corpus;
  const run = async (command: string, target: Target): Promise<void> =>
    void (await vscode.commands.executeCommand(command, target));
  let labels: readonly string[] = [];
  page.subscriptions.push(corpus.onDidChange(() => page.notify('changed')));
  return {
    async summary() {
      const summary = await withProgress('Weighing the predictions', (task) =>
        engine.call('predictionSummary', undefined, task),
      );
      labels = summary.labels;
      return { ...summary, corpus: corpus.name };
    },
    rows: (query, offset, count) => engine.call('predictionRows', { query, offset, count }),
    execution: (id) => engine.call('execution', { id }),
    async mark(request) {
      const { id, verdict, unsure } = request;
      const truth = verdict === 'fail' ? await askTrueLabel(request, labels) : {};
      // Gives the keyboard back to the table.
      page.panel.reveal();
      if (!truth) return false;
      await engine.call('judge', { ids: [id], answer: { verdict, unsure, label: truth.name } });
      corpus.changed();
      return true;
    },
    async undo() {
      const undone = await engine.call('undoLast');
      corpus.changed();
      return undone;
    },
    review: (id) => run('carial.reviewExecution', { corpus, id }),
    run: (command) => run(`carial.${command}`, corpus),
  };
}

async function predictionsNodes(corpus: OpenCorpus) {
  if (!(await corpus.overview()).isClassifier) return [];
  const command = { title: 'Show Predictions', command: 'carial.showPredictions', arguments: [corpus] };
  const item = { label: 'Predictions', description: 'table and confusion matrix', iconPath: icon('table'), command };
  return [{ corpus, kind: 'predictions', key: 'predictions', item }];
}

export function predictionsFeature(app: App): void {
  const pages = new Pages<PredictionsHost, PredictionsView>(app, {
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
