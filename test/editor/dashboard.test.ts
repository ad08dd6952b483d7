import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Frame } from 'playwright-core';
import { range } from '../../src/core/base/collections';
import { eventually, openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { ReviewPage } from '../support/editor/review-page';
import { engineAt, fail, judge, pass, plainRecords } from '../support/engine';
import { corpusWith, jsonLines } from '../support/files';

describe('the dashboard', () => {
  let editor: EditorWindow;
  let page: Frame;
  let corpus: string;
  const tiles = () => page.getByRole('toolbar', { name: 'Clusters' }).getByRole('button');
  const regions = () => page.getByRole('group', { name: 'Regions' }).getByRole('rowheader').allTextContents();

  beforeEach(async () => {
    corpus = corpusWith(plainRecords(80));
    const answerFor = (i: number) =>
      i % 4 === 0
        ? fail(`e${i}`, ['<b>date</b> is lost'], 'blocker')
        : i === 1
          ? fail('e1', ['typo'], 'trivial')
          : pass(`e${i}`);
    judge(await engineAt(corpus), ...range(20).map(answerFor));
    editor = await openEditor(corpus);
    await editor.command('CARIAL: Show Dashboard');
    page = await editor.frame('dashboard');
  });

  it('ranks the regions, and gives each chart in words', async () => {
    await page.getByRole('img', { name: 'Risk of 2 regions, led by <b>date</b> is lost' }).waitFor();
    await page
      .getByRole('img', { name: /^After 6.5% of the review cost, the estimated risk is .* interval/ })
      .waitFor();
    assert.deepEqual(await regions(), ['<b>date</b> is lost', 'typo']);
    await tiles().first().waitFor();
    await assertAccessible(page);
  });

  it('goes into a cluster and out again by keyboard', async () => {
    const { keyboard } = editor.page;
    await tiles().first().focus();
    const before = await tiles().count();
    await keyboard.press('ArrowRight');
    const name = await tiles().nth(1).locator('span').first().textContent();
    await keyboard.press('Enter');
    await page.getByRole('group', { name: 'Executions' }).waitFor();
    await page.getByRole('paragraph').filter({ hasText: name }).waitFor();
    await assertAccessible(page);
    await keyboard.press('Backspace');
    await page.getByRole('group', { name: 'Executions' }).waitFor({ state: 'detached' });
    await eventually(async () => assert.equal(await tiles().count(), before));
  });

  it('draws the whole line again after a change of severity', async () => {
    await page.getByText('As a table').click();
    const line = page.getByRole('region', { name: 'Estimate against cost' }).getByRole('row');
    const firstPoint = await line.nth(1).innerText();
    await editor.command('CARIAL: Change Severity');
    await editor.pick('is lost');
    await editor.pick(/^minor/);
    await eventually(async () => assert.notEqual(await line.nth(1).innerText(), firstPoint));
  });

  async function reviewBeside() {
    await tiles().first().waitFor();
    await editor.command('View: New Editor Group to the Right');
    await editor.command('CARIAL: Start Review With Options');
    await editor.pick(/^smallest-first/);
    await editor.answer('Budget', '5');
    await editor.answer('Split', '');
    return ReviewPage.of(editor);
  }

  it('follows a review beside it', async () => {
    const review = await reviewBeside();
    assert.equal(await review.fail(['title is cut']), 'e20');
    await page.getByText('21 of 80 executions').waitFor();
    await page.getByRole('img', { name: /^After 7.1% of the review cost/ }).waitFor();
    assert.ok((await regions()).includes('title is cut'));

    await page.getByRole('button', { name: 'typo', exact: true }).click();
    await review.shows('e1');
  });

  it('leaves a cluster when the corpus changes, and the review keeps what was asked of it', async () => {
    const review = await reviewBeside();
    await review.current();
    await tiles().first().click();
    await page.getByRole('button', { name: /^Review \d from here/ }).click();
    await review.frame.getByText('You chose it').waitFor();
    const id = await review.current();
    fs.appendFileSync(path.join(corpus, 'executions.jsonl'), jsonLines(plainRecords(100).slice(80)));
    await page.getByText('20 of 100 executions').waitFor();
    await page.getByRole('group', { name: 'Executions' }).waitFor({ state: 'detached' });
    await review.frame.locator('.scroller.text').last().click();
    assert.equal(await review.answer('p'), id);
    await review.frame.getByText('You chose it').waitFor();
  });
});
