import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { getOrAdd, maxBy } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { regionKey, regionName } from '../../core/base/format';
import type { Overview, RegionSuspects, Suspect } from '../../protocol/types';
import type { App } from '../app/app';
import type { OpenCorpus } from '../app/open-corpus';
import { pickRegion, type Target } from '../app/pick';
import { icon, sectionNode, type NodeKinds, type TreeNode } from '../app/rows';

const MOST_NAMESAKES = 200;

function sharedEnding(a: string, b: string): number {
  const [left, right] = [a, b].map((file) => file.split(/[\\/]/).reverse());
  const differs = left.findIndex((part, i) => part !== right[i]);
  return differs < 0 ? left.length : differs;
}

/** Java and Go name a file by its package, and other machines by their own folders: the best match by ending is taken. */
export async function findSource(root: string, file: string): Promise<vscode.Uri | undefined> {
  const direct = path.resolve(root, file);
  // Asking for a file on another host would send that host the user's credentials.
  if (!/^[\\/]{2}/.test(file) && existsSync(direct)) return vscode.Uri.file(direct);
  const name = path.win32.basename(file).replace(/[[\]{}*?]/g, '?');
  const namesakes = await vscode.workspace.findFiles(`**/${name}`, '**/node_modules/**', MOST_NAMESAKES);
  const best = maxBy(namesakes, (uri) => sharedEnding(file, uri.path));
  const equals = namesakes.filter((uri) => sharedEnding(file, uri.path) === sharedEnding(file, best!.path));
  // A bare file name in common is too little where the profile gives a folder too.
  return best && equals.length === 1 && sharedEnding(file, best.path) >= Math.min(2, file.split(/[\\/]/).length)
    ? best
    : undefined;
}

export const lineRange = (line: number): vscode.Range =>
  new vscode.Range(Math.max(0, line - 1), 0, Math.max(0, line - 1), 1000);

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
