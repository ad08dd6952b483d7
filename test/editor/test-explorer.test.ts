import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { updateSetting } from '../../src/node/store/settings-file';
import { carial } from '../support/cli';
import { openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { jsonLines } from '../support/files';
import { idsOf, setFile, topicCorpus, topicRecords } from '../support/topics';

const TEST = { name: 'all space', kind: 'behaviour', set: 'space', expect: 'output', label: 'space', atLeast: 1 };

describe("a check's row in the Test Explorer", () => {
  let folder: string;
  let sound: string;
  let editor: EditorWindow;

  const model = () => path.join(folder, 'model.cjs');
  const breakModel = () => fs.writeFileSync(model(), sound.replace("TRIGGER = 'lol'", "TRIGGER = 'note'"));
  const rowShows = (state: string) => editor.row(new RegExp(`^all space \\(${state}\\)(?!.*outdated)`)).waitFor();

  async function runOnPage(status: string) {
    const page = await editor.frame('behaviour');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByText(`${status}.`).waitFor();
  }

  beforeEach(async () => {
    folder = topicCorpus(11, [TEST], { 'sets/space.json': setFile(idsOf('space', 11)) });
    sound = fs.readFileSync(model(), 'utf8');
    editor = await openEditor(folder);
    await editor.command('CARIAL: Run Checks');
    await rowShows('Passed');
    await editor.command('CARIAL: Show Behaviour Tests');
    await (await editor.frame('behaviour')).getByText('Passed.').waitFor();
  });

  it('fails when the test has since failed on its page, and passes when it has passed there', async () => {
    breakModel();
    await runOnPage('Failed');
    await rowShows('Failed');
    await editor.expand(/^all space/, /^predicted as "sport" \(11\)/);
    await editor.screenshot('test explorer failed on its page');
    fs.writeFileSync(model(), sound);
    await runOnPage('Passed');
    await rowShows('Passed');
  });

  it('follows a run on the command line, as the page does', async () => {
    breakModel();
    assert.equal(carial(['check', editor.folder]).status, 1);
    await rowShows('Failed');
    await (await editor.frame('behaviour')).getByText('Failed.').waitFor();
  });

  const changes = {
    'its set': () => fs.writeFileSync(path.join(folder, 'sets', 'space.json'), setFile(idsOf('space', 10))),
    'its definition': () => updateSetting(folder, 'checks', () => [{ ...TEST, significance: 0.1 }]),
    'the corpus': () => fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(topicRecords(12))),
  };
  for (const [what, change] of Object.entries(changes)) {
    it(`loses its tick once ${what} has changed`, async () => {
      await change();
      await editor.row(/^all space.* \(Skipped\).*outdated/).waitFor();
      await (await editor.frame('behaviour')).getByText(/Outdated \(passed\)\.|Not run\./).waitFor();
    });
  }

  it('says on the page why it is outdated', async () => {
    changes['the corpus']();
    const page = await editor.frame('behaviour');
    await page.getByText('The corpus has changed since this run.').waitFor();
    await editor.screenshot('test explorer outdated');
    await assertAccessible(page);
  });
});
