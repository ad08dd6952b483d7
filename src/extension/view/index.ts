import * as vscode from 'vscode';
import { InputError } from '../../core/errors';
import type { App } from '../app';
import { answered } from '../dialogs';
import { pickCorpus, pickExecution, type Target } from '../pick';
import { memberSections } from './regions';
import * as sections from './sections';

const SECTION_ORDER = [
  [0, sections.estimates],
  [10, sections.warnings],
  [20, sections.regions],
  [30, sections.secondLooks],
  [30, sections.disagreements],
  [35, sections.reviewedExecutions],
  [40, sections.crashGroups],
] as const;

async function askForCorpusFolder(): Promise<string> {
  const options = { title: 'Add a corpus folder', openLabel: 'Add', canSelectFolders: true, canSelectFiles: false };
  const [folder] = await answered(vscode.window.showOpenDialog(options));
  const entries = await vscode.workspace.fs.readDirectory(folder);
  if (entries.some(([name]) => /^executions/i.test(name))) return folder.fsPath;
  throw new InputError('this is no corpus: it has no executions.jsonl', { file: folder.fsPath });
}

/** What the activity-bar view shows of every corpus, and the commands of its rows. */
export function corpusView(app: App): void {
  const { tree, corpora, documents } = app;
  for (const [order, section] of SECTION_ORDER)
    tree.add('corpus', async ({ corpus }) => section(corpus, await corpus.overview()), order);
  tree.add('region', memberSections, 20);

  app.command('carial.refresh', async () => {
    for (const corpus of await corpora.all()) {
      corpus.allowRetry();
      if (corpus.known) corpus.changed();
    }
    await corpora.rescan();
  });
  app.command('carial.addCorpus', async () => {
    await corpora.add(await askForCorpusFolder());
    await tree.show();
  });
  app.command('carial.forgetCorpus', async (target: Target) => corpora.forget(await pickCorpus(app, target)));

  app.command('carial.openInput', async (target: Target) =>
    documents.show({ ...(await pickExecution(app, target)), side: 'input' }),
  );
  app.command('carial.openOutput', async (target: Target) =>
    documents.show({ ...(await pickExecution(app, target)), side: 'output' }),
  );
  app.command('carial.compareSides', async (target: Target) => {
    const execution = await pickExecution(app, target);
    const title = `${execution.id}: input ↔ output`;
    await documents.diff({ ...execution, side: 'input' }, { ...execution, side: 'output' }, title);
  });
}
