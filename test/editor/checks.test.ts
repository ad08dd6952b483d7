import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkedCorpus, node } from '../support/checks';
import { eventually, openEditor } from '../support/editor';
import { ReviewPage } from '../support/editor/review-page';
import { engineAt, fail, judge, pass } from '../support/engine';
import { copyOf, ROOT } from '../support/files';

const CHECKS = [
  { name: 'as version 1', kind: 'golden', command: node('old') },
  { name: 'blank lines', kind: 'metamorphic', transform: 'add-blank-lines' },
  { name: 'broken', kind: 'golden', command: node('gone') },
];

/** Of its executions, e3 alone differs from version 1. */
async function shopCorpus() {
  const inputs = ['tea;', 'milk', 'jam;', 'Bread', 'rice;'];
  const shop = checkedCorpus(inputs, 'text.trim()', CHECKS, { old: 'text.toLowerCase()' });
  judge(await engineAt(shop), fail('e0', ['stray mark']), pass('e1'));
  return shop;
}

describe('checks in the editor', () => {
  it('runs in the Test Explorer, opens a violation and reviews it', async () => {
    const editor = await openEditor(await shopCorpus());
    await editor.command('CARIAL: Run Checks');
    await editor.row(/^blank lines \(Passed\)/).waitFor();
    await editor.row(/^broken \(Errored\)/).waitFor();
    await editor.expand(/^as version 1 \(Failed\)/, /^removes words; adds words/);
    await editor.menu(editor.row(/^e3: line 1 has/), 'Open Violation');
    await editor.tab(/e3: Golden version ↔ Output/).waitFor();
    await editor.page.locator('.monaco-diff-editor .modified').getByText('Bread').first().waitFor();
    await editor.screenshot('checks violation');

    await editor.menu(editor.row(/^e3: line 1 has/), 'Review Violations');
    const review = await editor.frame('review');
    await review.getByText(/It violates the check "as version 1"/).waitFor();
    await editor.screenshot('checks review');
  });

  it("brings up a check's new violations when the review's tab is already open", async () => {
    const editor = await openEditor(await shopCorpus(), { settings: { 'carial.budget': '' } });
    await editor.command('CARIAL: Start Review');
    const review = await ReviewPage.of(editor);
    assert.notEqual(await review.current(), 'e3');
    await editor.command('CARIAL: Run Checks');
    await editor.row(/^as version 1 \(Failed\)/).waitFor();
    await editor.command('CARIAL: Start Review');
    await review.shows('e3');
    await review.frame.getByText(/It violates the check "as version 1"/).waitFor();
  });

  it('charts the indicator graphs of a violation', async () => {
    const network = copyOf(path.join(ROOT, 'examples', 'network'));
    const trainer = path.join(network, 'train.mjs');
    fs.writeFileSync(trainer, fs.readFileSync(trainer, 'utf8').replace(', FAULT }', ", FAULT = 'first-batch' }"));
    const editor = await openEditor(network);
    await editor.command('Testing: Focus on Test Explorer View');
    await editor.expand(new RegExp(`^${path.basename(editor.folder)} \\(`));
    await editor.menu(editor.row(/^permute/), /^Run Test/);
    await editor.menu(editor.row(/^permute \(Failed\)/), 'Open Violation');
    const page = await editor.frame('indicators');
    await page.getByRole('img', { name: /output: variance of changes\. Original: .* mean of 10 runs/ }).waitFor();
    await page.getByText(/over 10 runs each \(p = /).waitFor();
    await editor.screenshot('checks indicators');
  });

  it('previews a signature as it is typed, and applies it', async () => {
    const shop = await shopCorpus();
    const editor = await openEditor(shop);
    await editor.command('CARIAL: Define Signature');
    await editor.quickInput
      .getByRole('option', { name: /1 of 1 confirmed failure/ })
      .first()
      .waitFor();
    await editor.pick(/Regular expression/);
    await editor.pick(/The output matches/);
    await editor.quickInput.filter({ hasText: 'Regular expression' }).getByRole('textbox').fill(';');
    await editor.quickInput.getByText(/Matches 3 of 5 executions/).waitFor();
    await editor.page.keyboard.press('Enter');
    await editor.quickInput.getByRole('option', { name: /e4/ }).waitFor();
    await editor.screenshot('checks signature');
    await editor.pick(/Apply to the whole corpus/);
    await editor.told(/"stray mark" matches 3 executions/);
    await eventually(async () => assert.equal((await engineAt(shop)).reviewed.state.findings().length, 4));
    await editor.showView();
    await editor.row(/^stray mark.*2 machine-checked/).waitFor();
  });
});
