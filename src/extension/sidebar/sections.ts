import type * as vscode from 'vscode';
import { formatCount, formatInterval, formatNumber, formatShare, plural, regionName } from '../../core/base/format';
import type { Interval } from '../../core/base/statistics';
import type { CrashGroupView, Overview, VerdictView } from '../../protocol/types';
import type { OpenCorpus } from '../app/open-corpus';
import { executionNode, icon, lazily, problemNode, sectionNode, type NodeKinds, type TreeNode } from '../app/rows';
import { regionNode } from './regions';

type Section = (corpus: OpenCorpus, overview: Overview) => TreeNode[];

/** A heading that counts its rows. It is left out when there are none. */
function listOf<T>(
  corpus: OpenCorpus,
  kind: string,
  item: vscode.TreeItem,
  things: readonly T[],
  toNode: (thing: T) => TreeNode,
): TreeNode[] {
  if (things.length === 0) return [];
  return [
    sectionNode(corpus, kind, { description: formatCount(things.length), ...item }, () => lazily(things, toNode)),
  ];
}

function verdictWords({ verdict, unsure, symptoms, machineChecked }: VerdictView): string {
  const word = `${machineChecked ? 'machine-checked ' : ''}${verdict}${unsure ? ' (unsure)' : ''}`;
  return symptoms.length > 0 ? `${word}: ${regionName(symptoms)}` : word;
}

function verdictNode(corpus: OpenCorpus, view: VerdictView): TreeNode {
  const { id, verdict, severity, reviewer, note, machineChecked } = view;
  const description = verdictWords(view);
  const [shape, colour] = verdict === 'pass' ? ['pass', 'testing.iconPassed'] : ['error', 'testing.iconFailed'];
  const iconPath = machineChecked ? icon('regex', 'charts.blue') : icon(shape, colour);
  const tooltip = [id, description, severity, `Reviewer: ${reviewer}`, note].filter(Boolean).join('\n');
  return executionNode(corpus, id, { description, iconPath, tooltip }, ['reviewed']);
}

function crashGroupNode(corpus: OpenCorpus, crashGroup: CrashGroupView): NodeKinds['crashGroup'] {
  const { cause, ids, accepted } = crashGroup;
  const tags = accepted === undefined ? [] : ['accepted'];
  const count = plural(ids.length, 'crash', 'crashes');
  const iconPath = icon('flame', 'list.warningForeground');
  return {
    corpus,
    crashGroup,
    kind: 'crashGroup',
    tags,
    key: cause,
    item: {
      label: cause,
      description: [...tags, count].join(' · '),
      tooltip: [cause, count, ...(accepted === undefined ? [] : [`Accepted: ${accepted}`])].join('\n'),
      iconPath: accepted === undefined ? iconPath : icon('mute', 'descriptionForeground'),
    },
    children: () => lazily(ids, (id) => executionNode(corpus, id, { iconPath }, ['crash'])),
  };
}

export const estimates: Section = (corpus, { reviewed, executions, crashed, risk, accuracy }) => {
  const row = (key: string, item: vscode.TreeItem, title: string, command: string): TreeNode => ({
    corpus,
    kind: 'estimate',
    key,
    item: { ...item, command: { title, command, arguments: [corpus] } },
  });
  const estimateRow = (name: string, interval: Interval, format: typeof formatNumber): TreeNode => {
    const { estimate, low, high } = interval;
    const description = `${format(low)} to ${format(high)} (90% interval)`;
    const item = {
      label: `${name} ≈${format(estimate)}`,
      description,
      tooltip: `Estimated ${name.toLowerCase()}: ${formatInterval(interval, format)}`,
      iconPath: icon('graph'),
    };
    return row(name, item, 'Show Dashboard', 'carial.showDashboard');
  };
  if (reviewed > 0)
    return [
      estimateRow('Risk', risk, formatNumber),
      ...(accuracy ? [estimateRow('Accuracy', accuracy, formatShare)] : []),
    ];
  const item = {
    label: 'Start a review',
    description: plural(executions - crashed, 'execution'),
    iconPath: icon('play'),
  };
  return executions > crashed ? [row('start', item, 'Start Review', 'carial.startReview')] : [];
};

export const warnings: Section = (corpus, overview) =>
  listOf(
    corpus,
    'warnings',
    { label: 'Warnings', iconPath: icon('warning', 'list.warningForeground') },
    overview.warnings,
    (warning) => problemNode(corpus, warning, 'warning'),
  );

export const regions: Section = (corpus, overview) =>
  listOf(corpus, 'regions', { label: 'Regions by risk', iconPath: icon('list-ordered') }, overview.regions, (region) =>
    regionNode(corpus, region),
  ).map((section) => ({ ...section, expanded: true }));

export const secondLooks: Section = (corpus, { doubts }) =>
  listOf(corpus, 'doubts', { label: 'Worth a second look', iconPath: icon('eye') }, doubts, ({ id, why }) =>
    executionNode(corpus, id, { description: why, tooltip: why, iconPath: icon('eye') }, ['doubt']),
  );

export const disagreements: Section = (corpus, overview) => {
  const iconPath = icon('comment-discussion');
  return listOf(
    corpus,
    'disagreements',
    { label: 'Disagreements', iconPath },
    overview.disagreements,
    ({ id, verdicts }) => {
      const sides = verdicts.map((verdict) => `${verdict.reviewer}: ${verdictWords(verdict)}`);
      const command = {
        title: 'Settle',
        command: 'carial.reviewExecution',
        arguments: [{ corpus, id }, { settles: true }],
      };
      const item = { description: sides.join(' · '), tooltip: sides.join('\n'), iconPath, command };
      return executionNode(corpus, id, item, ['disagreement']);
    },
  );
};

export const reviewedExecutions: Section = (corpus, { reviewed, executions, crashed, reviewedCostShare }) => {
  if (reviewed === 0) return [];
  const description = `${formatCount(reviewed)} of ${formatCount(executions - crashed)} · ${formatShare(reviewedCostShare)} of the cost`;
  return [
    sectionNode(corpus, 'reviewed', { label: 'Reviewed', description, iconPath: icon('checklist') }, async () =>
      lazily(await corpus.engine.call('verdicts'), (verdict) => verdictNode(corpus, verdict)),
    ),
  ];
};

export const crashGroups: Section = (corpus, overview) => {
  const description = `${plural(overview.crashed, 'crash', 'crashes')}, ${plural(overview.crashGroups.length, 'cause')}`;
  const item = { label: 'Crash groups', description, iconPath: icon('flame') };
  return listOf(corpus, 'crashes', item, overview.crashGroups, (group) => crashGroupNode(corpus, group));
};
