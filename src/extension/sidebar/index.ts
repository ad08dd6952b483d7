import * as vscode from 'vscode';
import { InputError } from '../../core/base/errors';
import { formatCount, formatInterval, formatNumber, formatShare, plural } from '../../core/base/format';
import type { Overview } from '../../protocol/types';
import type { App } from '../app/app';
import { answered } from '../app/dialogs';
import { pickCorpus, pickExecution, type Target } from '../app/pick';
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

function summary({ reviewed, risk, accuracy, executions, crashed }: Overview): string {
  if (crashed === executions) return 'every execution crashed';
  if (reviewed === 0) return 'nothing reviewed';
  const estimate = accuracy ? `accuracy ≈${formatShare(accuracy.estimate)}` : `risk ≈${formatNumber(risk.estimate)}`;
  return `${estimate}, ${formatCount(reviewed)} reviewed`;
}

/** Shows the current corpus's estimate once it has been read, and leads to its review. */
export function statusBar(app: App): void {
  const item = app.own(vscode.window.createStatusBarItem('carial.status', vscode.StatusBarAlignment.Left));
  item.name = 'CARIAL';

  async function draw(): Promise<void> {
    if ((await app.corpora.all()).length === 0) return item.hide();
    const corpus = app.corpora.current;
    const overview = corpus?.known;
    const text = overview ? `CARIAL: ${summary(overview)}` : 'CARIAL';
    item.text = `$(checklist) ${text}`;
    item.accessibilityInformation = { label: text, role: 'button' };
    item.tooltip =
      corpus && overview?.reviewed
        ? `${corpus.name}: estimated risk ${formatInterval(overview.risk)}, ${plural(overview.regions.length, 'region')}. Click to review.`
        : 'Start a review';
    item.command = { title: 'Start Review', command: 'carial.startReview', arguments: [corpus] };
    item.show();
  }

  app.own(app.corpora.onDidChange(() => app.attempt(draw)));
}
