import type { Served } from '../../protocol/channel';
import type { PredictionsHost } from '../../protocol/predictions';
import type { App } from '../app/app';
import { withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages, type Page } from '../app/page';
import { runCommand, type Target } from '../app/pick';
import { icon } from '../app/rows';
import { exportSubset, exportTraining, importLabels, pickClassifier } from './labels';

const LABEL_COMMANDS = { exportSubset, importLabels, exportTraining };

function serve(page: Page<object, undefined>): Served<PredictionsHost> {
  const { corpus } = page;
  const { engine } = corpus;
  corpus.undone = undefined;
  return {
    async summary() {
      // Only a corpus that has been read follows changes made elsewhere.
      await corpus.overview();
      const summary = await withProgress('Weighing the predictions', (task) =>
        engine.call('predictionSummary', undefined, task),
      );
      const { name, undone } = corpus;
      corpus.undone = undefined;
      return { ...summary, corpus: name, undone };
    },
    rows: (request) => engine.pack('predictionRows', request),
    execution: (id) => engine.pack('execution', { id }),
    async mark({ id, verdict, unsure, predicted, rivals }) {
      const { askFailure } = await import('../review/failure-form');
      const asked = verdict === 'fail' && askFailure(corpus, [id], `What is the true label of ${id}?`, rivals);
      // Gives the keyboard back to the table.
      const failure = asked && (await asked.finally(() => page.panel.reveal()));
      await engine.call('judge', { ids: [id], predicted, answer: { ...failure, verdict, unsure } });
      corpus.changed();
    },
    undo: () => engine.call('undo').finally(() => corpus.changed()),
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
