import * as vscode from 'vscode';
import { formatNumber, plural } from '../../core/base/format';
import type { Served } from '../../protocol/channel';
import type { ExploreHost, ExploreState, ExploreView } from '../../protocol/explore';
import type { SetSummary } from '../../protocol/types';
import type { App } from '../app/app';
import { answered, withProgress } from '../app/dialogs';
import type { OpenCorpus } from '../app/open-corpus';
import { Pages, type Page } from '../app/page';
import { pickCorpus, runCommand, subjectOf, type Target } from '../app/pick';
import { executionNode, icon, lazily, type TreeNode } from '../app/rows';
import { startRun } from '../review';
import { behaviourFeature } from './behaviour';
import { pickSet, watchSets } from './sets';

function serve(page: Page<ExploreView, ExploreState>): Served<ExploreHost> {
  const { corpus } = page;
  const { engine } = corpus;
  const mapEngine = page.ownEngine();
  watchSets(corpus);
  return {
    async about() {
      await corpus.overview();
      return { ...page.state, ...(await engine.call('searchable')), corpus: corpus.name };
    },
    choose: async (set) => void (page.state = { set }),
    search: (query) => withProgress('Searching', (task) => engine.pack('search', query, task)),
    similar: (name) => engine.pack('similar', { name }),
    set: (name) => engine.pack('set', { name }),
    group: (ids) => engine.pack('group', { ids }),
    examples: (ids, query) => engine.pack('examples', { ids, query }),
    execution: (id) => engine.pack('execution', { id }),
    sets: () => engine.call('sets'),
    async createSet(name, change) {
      const created = await engine.call('createSet', { name, ...change });
      corpus.changed();
      return created.name;
    },
    async changeSet(name, change) {
      await engine.call('changeSet', { name, ...change });
      corpus.changed();
    },
    map: () => withProgress('Drawing the map', (task) => mapEngine.pack('map', undefined, task)),
    colours: (by) => engine.pack('mapColours', { by }),
    review: (id) => runCommand('reviewExecution', { corpus, id }),
    run: (command, set) => runCommand(command, { corpus, set }),
  };
}

function setNode(corpus: OpenCorpus, { name, members, risk }: SetSummary): TreeNode {
  const description = plural(members, 'member') + (risk ? `, risk ≈ ${formatNumber(risk.estimate)}` : '');
  const command = { title: 'Explore', command: 'carial.explore', arguments: [{ corpus, set: name }] };
  const children = async () =>
    lazily((await corpus.engine.call('set', { name })).members, (id) => executionNode(corpus, id));
  return { corpus, set: name, kind: 'set', key: name, item: { label: name, description, command }, children };
}

function exploreNodes(corpus: OpenCorpus): TreeNode[] {
  watchSets(corpus);
  const row = (kind: string, label: string, iconName: string, command: string): TreeNode => ({
    corpus,
    kind,
    key: kind,
    item: { label, iconPath: icon(iconName), command: { title: label, command, arguments: [corpus] } },
  });
  const children = async (): Promise<TreeNode[]> => [
    row('explore', 'Search and map', 'search', 'carial.explore'),
    row('behaviour', 'Behaviour tests', 'beaker', 'carial.showBehaviourTests'),
    ...(await corpus.engine.call('sets')).sets.map((set) => setNode(corpus, set)),
  ];
  return [
    { corpus, kind: 'sets', key: 'sets', item: { label: 'Sets', iconPath: icon('group-by-ref-type') }, children },
  ];
}

export function exploreFeature(app: App): void {
  const pages = new Pages<ExploreHost, ExploreView, ExploreState>(app, {
    name: 'explore',
    title: ({ name }) => `Explore: ${name}`,
    serve,
  });
  app.tree.add('corpus', ({ corpus }) => exploreNodes(corpus), 90);

  app.command('carial.explore', async (target?: Target) => {
    const page = pages.show(await pickCorpus(app, target), {});
    const { set } = subjectOf(target);
    if (set === undefined) return;
    page.state = { set };
    page.notify('choose', set);
  });

  app.command('carial.reviewSet', async (target?: Target) => {
    const { corpus, name } = await pickSet(app, target);
    const { members: ids } = await corpus.engine.call('set', { name });
    await startRun(app, corpus, { scope: { name, ids }, budget: undefined });
  });

  app.command('carial.deleteSet', async (target?: Target) => {
    const { corpus, name } = await pickSet(app, target);
    const detail = 'Its file is deleted. Its executions and their verdicts stay.';
    await answered(vscode.window.showWarningMessage(`Delete the set "${name}"?`, { modal: true, detail }, 'Delete'));
    await corpus.engine.call('deleteSet', { name });
    corpus.changed();
  });

  behaviourFeature(app);
}
