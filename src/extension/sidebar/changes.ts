import { InputError } from '../../core/base/errors';
import { formatNumber, plural } from '../../core/base/format';
import { describeSaved } from '../../protocol/review';
import type { ChangeGroupView } from '../../protocol/types';
import type { App } from '../app/app';
import type { OpenCorpus } from '../app/open-corpus';
import { pickCorpus, pickOne, subjectOf, type Target } from '../app/pick';
import { executionNode, icon, lazily, sectionNode, type TreeNode } from '../app/rows';
import { showInReview } from '../review';
import { edited } from '../review/edits';

const describe = ({ kind, before, ids }: ChangeGroupView): { label: string; description: string } => ({
  label: kind,
  description: `${plural(ids.length, 'execution')} · before: ${before}`,
});

function groupNode(corpus: OpenCorpus, group: ChangeGroupView): TreeNode {
  const { label, description } = describe(group);
  const iconPath = group.crashed ? icon('flame', 'list.warningForeground') : icon('diff-multiple');
  const row = (id: string): TreeNode => {
    if (group.crashed) return executionNode(corpus, id, { iconPath }, ['crash']);
    const command = { title: 'Review Change', command: 'carial.reviewChanges', arguments: [{ corpus, id }] };
    return executionNode(corpus, id, { iconPath: icon('diff'), command }, ['changed']);
  };
  return {
    corpus,
    // Any of its executions names a group.
    id: group.ids[0],
    kind: group.crashed ? 'newCrashes' : 'changeGroup',
    key: group.ids[0],
    item: { label, description, tooltip: `${label}\n${description}`, iconPath },
    children: () => lazily(group.ids, row),
  };
}

async function changeRows({ corpus }: TreeNode): Promise<TreeNode[]> {
  const { executions, crashed } = await corpus.overview();
  const [groups, { risk, riskBefore }] = await Promise.all([
    corpus.engine.call('changeGroups'),
    corpus.engine.call('riskChange'),
  ]);
  const rows: TreeNode[] = [];
  if (riskBefore) {
    const label = `Risk before the last capture ≈${formatNumber(riskBefore.estimate)}`;
    const item = {
      label,
      description: crashed < executions ? `now ≈${formatNumber(risk.estimate)}` : 'now unknown',
      iconPath: icon('history'),
    };
    rows.push({ corpus, kind: 'riskBefore', key: 'riskBefore', item });
  }
  if (groups.length > 0) {
    const description = plural(groups.flatMap(({ ids }) => ids).length, 'execution');
    const item = { label: 'Changed outputs', description, iconPath: icon('diff', 'charts.yellow') };
    rows.push({
      ...sectionNode(corpus, 'changes', item, () => lazily(groups, (group) => groupNode(corpus, group))),
      expanded: true,
    });
  }
  return rows;
}

const reviewableGroups = async (corpus: OpenCorpus): Promise<ChangeGroupView[]> =>
  (await corpus.engine.call('changeGroups')).filter(({ crashed }) => !crashed);

async function judgeGroup(app: App, target: Target): Promise<void> {
  const corpus = await pickCorpus(app, target);
  await corpus.overview();
  const { id } = subjectOf(target);
  const groups = (await reviewableGroups(corpus)).filter(({ ids }) => id === undefined || ids.includes(id));
  const { ids } = await pickOne(groups, describe, {
    title: 'Choose a kind of change',
    lack: 'no changed output awaits review',
  });
  const { askVerdict } = await import('../review/failure-form');
  // The ids are the ones that the reviewer was told of, whatever has happened to the group since.
  await corpus.engine.call('judge', { ids, answer: await askVerdict(corpus, ids) });
  edited(corpus, describeSaved(ids.length));
}

export function changes(app: App): void {
  app.tree.add('corpus', changeRows, 5);
  app.command('carial.judgeChanges', (target: Target) => judgeGroup(app, target));
  app.command('carial.reviewChanges', async (target: Target) => {
    const corpus = await pickCorpus(app, target);
    await corpus.overview();
    if ((await reviewableGroups(corpus)).length === 0) throw new InputError('no changed output awaits review');
    await showInReview(app, corpus, { kind: 'changes', id: subjectOf(target).id });
  });
}
