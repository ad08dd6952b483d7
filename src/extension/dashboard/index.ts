import * as vscode from 'vscode';
import type { DashboardHost, DashboardView } from '../../core/views/dashboard-page';
import type { App } from '../app';
import { Pages, type Page } from '../page';
import { pickCorpus, type Target } from '../pick';
import { withProgress } from '../progress';
import { showInReview } from '../review';
import type { ReviewStep } from '../review/review';

async function run(command: `carial.${string}`, target: Target): Promise<void> {
  await vscode.commands.executeCommand(command, target);
}

function serve(app: App, page: Page<DashboardView, undefined>): DashboardHost {
  const { corpus } = page;
  const { engine } = corpus;
  const review = (step: ReviewStep): Promise<void> => app.attempt(() => showInReview(app, corpus, step));
  page.subscriptions.push(corpus.onDidChange(() => page.notify('changed')));
  return {
    async overview() {
      const { crashGroups, doubts, disagreements, ...overview } = await corpus.overview();
      return { ...overview, corpus: corpus.name };
    },
    history: () => withProgress('Replaying the review', (task) => engine.call('history', undefined, task)),
    pruning: () => withProgress('Building the cluster tree', (task) => engine.call('pruning', undefined, task)),
    cluster: (node) => engine.call('cluster', { node }),
    startReview: () => run('carial.startReview', corpus),
    reviewRegion: (symptoms) => review((task) => engine.call('debugRegions', { symptoms }, task)),
    reviewExecutions: (ids) => review(() => engine.call('reviewOutOfTurn', { ids })),
    exportReport: () => run('carial.exportReport', corpus),
  };
}

export function dashboardFeature(app: App): void {
  const pages = new Pages<DashboardHost, DashboardView>(app, {
    name: 'dashboard',
    title: ({ name }) => `Dashboard: ${name}`,
    find: true,
    serve: (page) => serve(app, page),
  });
  app.command('carial.showDashboard', async (target?: Target) => {
    pages.show(await pickCorpus(app, target), undefined);
  });
}
