import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import type { App } from '../app/app';
import { tell } from '../app/dialogs';
import { pickOne, runCommand } from '../app/pick';

const FIRST_SAMPLE = 'feed-converter';

/** A copy that is there already is kept as it is, with its verdicts and any edits. */
async function ensureCopy(source: string, copy: string): Promise<void> {
  if (existsSync(copy)) return;
  await mkdir(path.dirname(copy), { recursive: true });
  // Under another name until it is whole: half a copy would be kept for ever.
  const draft = await mkdtemp(`${copy}-`);
  try {
    await cp(source, draft, { recursive: true });
    await rename(draft, copy);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** Opens working copies of the samples, in the extension's storage, and leaves the workspace as it is. */
export function samples(app: App): void {
  const shipped = app.context.asAbsolutePath('sample-corpora');

  async function open(name: string): Promise<void> {
    const copy = path.join(app.context.globalStorageUri.fsPath, 'samples', name);
    await ensureCopy(path.join(shipped, name), copy);
    const corpus = await app.corpora.add(copy);
    await app.tree.show();
    tell(`Your working copy of the ${name} sample is open.`, {
      'Start Review': () => runCommand('startReview', corpus),
      'Open Its Folder': () => vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(copy), true),
    });
  }

  app.command('carial.openSample', () => open(FIRST_SAMPLE));
  app.command('carial.chooseSample', async () => {
    const folders = (await readdir(shipped, { withFileTypes: true })).filter((entry) => entry.isDirectory());
    const wording = { title: 'Choose a sample corpus', lack: 'this installation has no samples' };
    await open((await pickOne(folders, ({ name }) => ({ label: name }), wording)).name);
  });
}
