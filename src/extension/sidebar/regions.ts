import type * as vscode from 'vscode';
import { formatCount, formatInterval, formatNumber, formatShare, plural, regionName } from '../../core/base/format';
import type { RegionSummary } from '../../protocol/types';
import type { OpenCorpus } from '../app/open-corpus';
import { executionNode, icon, lazily, sectionNode, type NodeKinds, type TreeNode } from '../app/rows';

/** Each way of belonging to a region has its own word, shape and colour. */
const MEMBERSHIPS = {
  confirmed: { title: 'Confirmed', word: 'confirmed', iconPath: icon('error', 'testing.iconFailed') },
  machineChecked: { title: 'Machine-checked', word: 'machine-checked', iconPath: icon('regex', 'charts.blue') },
  changed: { title: 'Changed since failing', word: 'changed, not reviewed', iconPath: icon('diff', 'charts.yellow') },
  crashing: {
    title: 'Now crashing',
    word: 'failed, and now crashes',
    iconPath: icon('flame', 'list.warningForeground'),
  },
  likely: { title: 'Likely (estimated)', word: 'estimated', iconPath: icon('question', 'descriptionForeground') },
};

const STATUS_ICONS: Record<RegionSummary['status'] | 'accepted', vscode.ThemeIcon> = {
  open: icon('bug', 'testing.iconFailed'),
  regressed: icon('history', 'testing.iconFailed'),
  fixed: icon('pass-filled', 'testing.iconPassed'),
  accepted: icon('mute', 'descriptionForeground'),
};

export function regionNode(corpus: OpenCorpus, region: RegionSummary): NodeKinds['region'] {
  const { symptoms, severity, risk, status, accepted, confirmedCount, machineCheckedCount, crashingCount } = region;
  const tags = accepted === undefined ? [status] : [status, 'accepted'];
  const counts = [
    `${formatCount(confirmedCount)} confirmed`,
    ...(machineCheckedCount > 0 ? [`${formatCount(machineCheckedCount)} machine-checked`] : []),
    ...(crashingCount > 0 ? [`${formatCount(crashingCount)} now crashing`] : []),
  ];
  const figures = status === 'fixed' ? [] : [`≈${formatNumber(risk.estimate)}`, severity, ...counts];
  return {
    corpus,
    region,
    kind: 'region',
    tags,
    key: JSON.stringify(symptoms),
    item: {
      label: regionName(symptoms),
      description: [...tags.filter((tag) => tag !== 'open'), ...figures].join(' · '),
      iconPath: STATUS_ICONS[status === 'open' && accepted !== undefined ? 'accepted' : status],
      tooltip: [
        `${regionName(symptoms)} (${severity}, ${status})`,
        `Estimated risk: ${formatInterval(risk)}`,
        `${counts.join(', ')}, of an estimated ${plural(region.estimatedFailures, 'failure')}`,
        ...(accepted === undefined ? [] : [`Accepted: ${accepted}`]),
      ].join('\n'),
    },
  };
}

export async function memberSections({ corpus, region }: NodeKinds['region']): Promise<TreeNode[]> {
  const members = await corpus.engine.call('regionMembers', { symptoms: region.symptoms });
  return (Object.keys(MEMBERSHIPS) as (keyof typeof MEMBERSHIPS)[]).flatMap((membership) => {
    const { title, word, iconPath } = MEMBERSHIPS[membership];
    const list: readonly (string | { id: string; chance: number })[] = members[membership];
    if (list.length === 0) return [];
    const rows = (): Iterable<TreeNode> =>
      lazily(list, (member) => {
        const [id, description] =
          typeof member === 'string' ? [member, word] : [member.id, `≈${formatShare(member.chance)} chance, ${word}`];
        return {
          ...executionNode(corpus, id, { description, iconPath }, [membership === 'crashing' ? 'crash' : membership]),
          region,
        };
      });
    return sectionNode(corpus, membership, { label: title, description: formatCount(list.length), iconPath }, rows);
  });
}
