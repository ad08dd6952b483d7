import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Frame } from 'playwright-core';
import { range } from '../../src/core/base/collections';
import { carial } from '../support/cli';
import { openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { assertReachable } from '../support/editor/keyboard';
import { ReviewPage } from '../support/editor/review-page';
import { tripwire } from '../support/editor/tripwire';
import { engineAt, judge, pass } from '../support/engine';
import { folderWith, jsonLines, ROOT } from '../support/files';
import { setFile } from '../support/topics';

/** A classifier whose every text is markup, and whose every command leaves the file "ran". */
async function hostileWorkspace(markup: string) {
  const text = (name: string) => `${name} ${markup}`;
  const labels = ['cat', 'dog', 'owl'].map(text);
  const records = range(9).map((i) => ({
    id: text(`e${i}`),
    inputText: text(`input ${i}`),
    inputLanguage: 'html',
    profile: { [`a.js:${1 + (i % 3)}:${text('step')}`]: 1 },
    prediction: {
      label: labels[i % 3],
      probabilities: Object.fromEntries(labels.map((label, at) => [label, at === i % 3 ? 0.8 : 0.1])),
    },
  }));
  const command = ['node', 'mark.cjs'];
  const checks = [
    { name: text('test'), kind: 'behaviour', set: 'all', expect: 'output', label: labels[0] },
    { name: 'signed', kind: 'signature', command },
  ];
  const folder = folderWith({
    'mark.cjs': "require('fs').writeFileSync(`${__dirname}/ran`, '')",
    'carial.json': JSON.stringify({ capture: { command, inputs: ['mark.cjs'] }, checks }),
    'executions.jsonl': jsonLines(records),
    'sets/all.json': setFile(records.map(({ id }) => id)),
    'weights.jsonl': jsonLines(range(4).map((epoch) => ({ epoch, weights: { [text('layer')]: [epoch ** 2, 1] } }))),
  });
  const [first, second, third] = records.map(({ id }) => id);
  const wrong = { id: first, verdict: 'fail', label: labels[1], note: text('note') };
  judge(await engineAt(folder, text('reviewer')), wrong, pass(second), pass(third));
  return folder;
}

describe('a hostile corpus in an untrusted workspace', () => {
  let editor: EditorWindow;
  let folder: string;
  const wire = tripwire();
  const markup = () => `"><img id="planted" src="${wire.url}" onerror="parent.document.title=1">`;
  let shots = 0;

  async function open(name: string, command: string) {
    await editor.command(`CARIAL: ${command}`);
    return editor.frame(name);
  }

  /** The markup is there as text and nowhere as an element, and the page suits a keyboard and a screen reader. */
  async function assertSound(page: Frame) {
    await page.getByText('<img id="planted"').filter({ visible: true }).first().waitFor();
    assert.equal(await page.locator('#planted').count(), 0);
    const [, name] = /^CARIAL (\w+)$/.exec(await page.title())!;
    await editor.screenshot(`hostile ${name} ${++shots}`);
    await assertAccessible(page);
    await assertReachable(page);
    assert.equal(wire.connections, 0);
  }

  async function assertRefused(act: () => Promise<unknown>) {
    await editor.command('Notifications: Clear All Notifications');
    await editor.notification('needs a trusted workspace').waitFor({ state: 'hidden' });
    await act();
    await editor.told('needs a trusted workspace');
  }

  beforeEach(async () => {
    folder = await hostileWorkspace(markup());
    editor = await openEditor(folder, { trusted: false, settings: { 'carial.budget': '' } });
    await editor.status(/Restricted Mode/).waitFor();
  });

  /** The test of each page, by its name. */
  const visits = {
    async review() {
      await editor.command('CARIAL: Start Review');
      const review = await ReviewPage.of(editor);
      const id = await review.answer('p');
      await review.current();
      await assertSound(review.frame);
      assert.ok((await engineAt(folder)).log.entries.some((entry) => entry.id === id));
    },

    async dashboard() {
      const page = await open('dashboard', 'Show Dashboard');
      await page.getByRole('toolbar', { name: 'Clusters' }).waitFor();
      await assertSound(page);
    },

    async predictions() {
      const page = await open('predictions', 'Show Predictions');
      await page.getByRole('group', { name: 'Input' }).waitFor();
      await assertSound(page);
      await page.getByRole('button', { name: 'Confusion matrix' }).press('Enter');
      await page.getByRole('table', { name: 'Confusion matrix' }).waitFor();
      await assertSound(page);
    },

    async explore() {
      const page = await open('explore', 'Explore');
      await page.getByRole('application', { name: /^Map/ }).waitFor();
      await page.getByRole('button', { name: /^e\d / }).first().press('Enter');
      await page
        .getByRole('region', { name: 'Opened execution' })
        .getByText(/^input/)
        .first()
        .waitFor();
      await assertSound(page);
    },

    async behaviour() {
      assert.equal(carial(['check', editor.folder, `test ${markup()}`, '--captured']).status, 1);
      const page = await open('behaviour', 'Show Behaviour Tests');
      await page.getByRole('listbox').waitFor();
      await assertSound(page);
      await page.getByRole('button', { name: 'Run all' }).press('Enter');
      await page.getByRole('alert').getByText('needs a trusted workspace').waitFor();
    },

    async indicators() {
      await editor.command('CARIAL: Compare Weight Logs');
      await editor.choosePath(path.join(editor.folder, 'weights.jsonl'));
      const page = await editor.frame('indicators');
      await page.getByText('As a table').first().press('Enter');
      await page.getByRole('table').waitFor();
      await assertSound(page);
    },
  };

  for (const [name, visit] of Object.entries(visits)) it(`is shown safely on the ${name} page`, visit);

  it('is tried on every page that there is', () => {
    const pages = fs
      .readdirSync(path.join(ROOT, 'dist', 'pages'))
      .flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);
    assert.deepEqual(new Set(Object.keys(visits)), new Set(pages));
  });

  it('runs none of its commands', async () => {
    const commands = ['Capture Again', 'Run Checks', 'Refresh Signatures', 'Shrink the Input', 'Debug This Execution'];
    for (const command of commands) await assertRefused(() => editor.command(`CARIAL: ${command}`));
    assert.equal(fs.existsSync(path.join(folder, 'ran')), false);
    assert.deepEqual([wire.connections, editor.blocked], [0, []]);
  });
});
