import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { openEditor } from '../support/editor';
import { reviewReloadAndExport } from '../support/editor/journey';
import { installedProfile, packaged } from '../support/editor/launch';
import { folderWith } from '../support/files';

describe('a newcomer with an empty window', function () {
  this.timeout(300_000);

  it('has installed under 5 MB', async () => {
    assert.ok(fs.statSync(await packaged()).size < 5e6);
  });

  it('is told what to do when there is no corpus to review', async () => {
    const editor = await openEditor(folderWith());
    await editor.command('CARIAL: Start Review');
    await editor.told(/has no corpus.*Open Sample Corpus/);
  });

  it('opens the sample from the welcome view, reviews it, and keeps the verdicts on opening it again', async () => {
    const editor = await openEditor();
    const copy = path.join(
      (await installedProfile()).user,
      'globalStorage',
      'carial.carial',
      'samples',
      'feed-converter',
    );
    await editor.showView();
    await editor.page.getByRole('button', { name: 'Open Sample Corpus' }).click();
    await editor.row(/^Start a review/).waitFor();
    await editor.row(/^Crash groups/).waitFor();
    await reviewReloadAndExport(editor, copy);

    const log = path.join(copy, 'reviews', 'tester.jsonl');
    const verdicts = fs.readFileSync(log, 'utf8');
    await editor.command('CARIAL: Open Sample Corpus');
    await editor.told('working copy of the feed-converter sample');
    assert.equal(fs.readFileSync(log, 'utf8'), verdicts);
    await editor.row(/^Reviewed/).waitFor();
  });
});
