import * as vscode from 'vscode';
import { getOrAdd } from '../../core/collections';
import { InputError } from '../../core/errors';
import { regionName } from '../../core/format';
import { regionKey } from '../../core/review/verdict';
import type { Overview } from '../../core/views/overview';
import type { RegionSuspects, Suspect } from '../../core/views/suspects';
import type { App } from '../app';
import type { OpenCorpus } from '../corpora/open-corpus';
import { pickRegion, type Target } from '../pick';
import { icon, sectionNode, type NodeKinds, type TreeNode } from '../tree/nodes';
import { findSource, lineRange } from './source-files';

type Suspects = { root: string; regions: RegionSuspects[] };

const byOverview = new WeakMap<Overview, Promise<Suspects>>();

async function suspectsOf(corpus: OpenCorpus): Promise<Suspects> {
  return getOrAdd(byOverview, await corpus.overview(), () => corpus.engine.call('suspects'));
}

export async function suspectsOfRegion(
  corpus: OpenCorpus,
  symptoms: readonly string[],
): Promise<Partial<RegionSuspects> & { root: string }> {
  const { root, regions } = await suspectsOf(corpus);
  return { root, ...regions.find((region) => regionKey(region.symptoms) === regionKey(symptoms)) };
}

async function open(root: string, { file, line }: Suspect): Promise<void> {
  const uri = await findSource(root, file);
  if (!uri)
    throw new InputError(
      `"${file}" is not in ${root}, nor anywhere in this workspace. Add the program's folder to the workspace`,
    );
  const { start } = lineRange(line);
  await vscode.window.showTextDocument(uri, { selection: new vscode.Range(start, start) });
}

async function regionRows({ corpus, region }: NodeKinds['region']): Promise<TreeNode[]> {
  const { suspects = [], related = [] } = await suspectsOfRegion(corpus, region.symptoms);
  const suspectRow = (suspect: Suspect, rank: number): TreeNode => {
    const place = `${suspect.file}:${suspect.line}`;
    const command = { title: 'Open Suspect', command: 'carial.openSuspect', arguments: [{ corpus, region }, rank] };
    const description = `${suspect.name ? `${place} · ` : ''}${suspect.score.toFixed(2)}`;
    const tooltip =
      `${suspect.name} ${place}\nScore ${suspect.score.toFixed(2)}: how well running it separates the region from passes`.trim();
    return {
      corpus,
      kind: 'suspect',
      key: place,
      item: { label: suspect.name || place, description, tooltip, iconPath: icon('target'), command },
    };
  };
  const relatedRow = (symptoms: readonly string[]): TreeNode => ({
    corpus,
    kind: 'related',
    key: regionKey(symptoms),
    item: { label: regionName(symptoms), iconPath: icon('link') },
  });
  const section = (kind: string, label: string, shape: string, rows: TreeNode[]): TreeNode[] =>
    rows.length > 0
      ? [sectionNode(corpus, kind, { label, description: `${rows.length}`, iconPath: icon(shape) }, () => rows)]
      : [];
  return [
    ...section('suspects', 'Suspects', 'target', suspects.map(suspectRow)),
    ...section('relatedRegions', 'Related regions', 'link', related.map(relatedRow)),
  ];
}

export function showSuspects(app: App): void {
  app.tree.add('region', regionRows, 10);
  app.command('carial.openSuspect', async (target: Target, rank?: unknown) => {
    const { corpus, region } = await pickRegion(app, target);
    const { root, suspects = [] } = await suspectsOfRegion(corpus, region.symptoms);
    // A menu passes the selected rows in second place.
    const suspect = suspects[typeof rank === 'number' ? rank : 0];
    if (!suspect) throw new InputError('this region has no suspect. Suspects need a failure that has coverage');
    await open(root, suspect);
  });
}
