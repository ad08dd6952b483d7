import type { Served } from '../../core/views/channel';
import type { DashboardHost } from '../../core/views/dashboard-page';
import type { ReviewStep } from '../../node/engine/protocol';
import type { App } from '../app';
import { Pages, type Page } from '../page';
import { pickCorpus, runCommand, type Target } from '../pick';
import { withProgress } from '../progress';
import { showInReview } from '../review';

function serve(app: App, page: Page<object, undefined>): Served<DashboardHost> {
  const { corpus } = page;
  const treeEngine = page.ownEngine();
  const review = (step: ReviewStep): Promise<void> => app.attempt(() => showInReview(app, corpus, step));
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
    reviewRegion: (symptoms) => review({ method: 'debugRegions', params: { symptoms } }),
    reviewExecutions: (ids) => review({ method: 'reviewOutOfTurn', params: { ids } }),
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
