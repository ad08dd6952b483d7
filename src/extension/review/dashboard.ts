import type { Served } from '../../protocol/channel';
import type { DashboardHost } from '../../protocol/dashboard';
import type { ReviewRequest } from '../../protocol/types';
import type { App } from '../app/app';
import { withProgress } from '../app/dialogs';
import { Pages, type Page } from '../app/page';
import { pickCorpus, runCommand, type Target } from '../app/pick';
import { showInReview } from '.';

function serve(app: App, page: Page<object, undefined>): Served<DashboardHost> {
  const { corpus } = page;
  const treeEngine = page.ownEngine();
  const review = (request: ReviewRequest): Promise<void> => app.attempt(() => showInReview(app, corpus, request));
  return {
    async overview() {
      const { crashGroups, doubts, disagreements, ...overview } = await corpus.overview();
      return { ...overview, corpus: corpus.name };
    },
    history: () => withProgress('Replaying the review', (task) => corpus.engine.pack('history', undefined, task)),
    pruning: (skipped) =>
      withProgress('Building the cluster tree', (task) => treeEngine.pack('pruning', { skipped }, task)),
    cluster: (node) => treeEngine.pack('cluster', { node }),
    startReview: () => runCommand('startReview', corpus),
    reviewRegion: (symptoms) => review({ kind: 'debug', symptoms }),
    reviewExecutions: (ids) => review({ kind: 'chosen', ids }),
    exportReport: () => runCommand('exportReport', corpus),
  };
}

export function dashboardFeature(app: App): void {
  const pages = new Pages<DashboardHost>(app, {
    name: 'dashboard',
    title: ({ name }) => `Dashboard: ${name}`,
    find: true,
    serve: (page) => serve(app, page),
  });
  app.command('carial.showDashboard', async (target?: Target) => {
    pages.show(await pickCorpus(app, target), undefined);
  });
}
