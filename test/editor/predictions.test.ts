import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { TICKETS } from '../support/classifier';
import { eventually, openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { engineAt, judge } from '../support/engine';
import { copyOf, jsonLines, parseJsonLines, truthOf } from '../support/files';

describe('the predictions page', () => {
  const truth = truthOf(TICKETS);
  let editor: EditorWindow;
  let folder: string;
  let page;

  const grid = () => page.getByRole('grid', { name: 'Predictions' });
  const selected = () => page.getByRole('row', { selected: true }).filter({ hasText: 'ticket-' });
  const selectedId = async () => /ticket-\d+/.exec(await selected().innerText())[0];
  const rowOf = (id: string) => page.getByRole('row', { name: id });
  const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();

  beforeEach(async () => {
    folder = copyOf(TICKETS);
    editor = await openEditor(folder);
    await editor.command('CARIAL: Show Predictions');
    page = await editor.frame('predictions');
    await shows('500 rows');
  });

  it('takes marks by keyboard', async () => {
    const wrong = await selectedId();
    await grid().press('f');
    await editor.pick(new RegExp(`^${truth.get(wrong).label}`));
    await rowOf(wrong)
      .getByText(`wrong: ${truth.get(wrong).label}`)
      .waitFor();
    await shows('1 wrong');

    const next = await selectedId();
    assert.notEqual(next, wrong);
    await editor.page.keyboard.press('?');
    await editor.page.keyboard.press('p');
    await rowOf(next).getByText('maybe right').waitFor();
    await editor.page.keyboard.press('u');
    await rowOf(next).getByText('maybe right').waitFor({ state: 'detached' });
  });

  it('takes a true label that the corpus does not have', async () => {
    const id = await selectedId();
    await grid().press('f');
    await editor.pick('A new label');
    await editor.answer('Type the new label', 'spam');
    await rowOf(id).getByText('wrong: spam').waitFor();
    await editor.page.keyboard.press('u');
    await rowOf(id).getByText('wrong: spam').waitFor({ state: 'detached' });
  });

  it('sorts, reaches the last row while it draws only a few, and searches', async () => {
    await page.getByRole('button', { name: 'Id', exact: true }).click();
    await page.locator('[aria-sort=ascending]').waitFor();
    await grid().press('Home');
    await rowOf('ticket-001').waitFor();
    await grid().press('End');
    await eventually(async () => assert.equal(await selectedId(), 'ticket-500'));
    assert.ok((await page.getByRole('row').count()) < 80);
    await page.getByRole('searchbox', { name: 'Search' }).fill('ticket-12');
    await shows('10 rows');
    await page.getByRole('button', { name: 'Clear the filters' }).click();
    await shows('500 rows');
  });

  it('exports a subset, imports its labels, infers marks, and exports the true labels', async () => {
    const [subset, training] = ['subset.jsonl', 'more.jsonl'].map((name) => path.join(editor.folder, name));
    await page.getByRole('button', { name: 'Export a subset' }).click();
    await editor.pick(/^estimate/);
    await editor.answer('How many inputs?', '60');
    await editor.choosePath(subset);
    await editor.told('Wrote 60 inputs');
    const rows = parseJsonLines(fs.readFileSync(subset, 'utf8'));
    const labelled = rows.map((row, i) => ({ ...row, label: i === 0 ? 'legal' : truth.get(row.id).label }));
    fs.writeFileSync(subset, jsonLines(labelled));
    await editor.command('CARIAL: Import Labels');
    await editor.choosePath(subset);
    const dialog = editor.page.getByRole('dialog').filter({ hasText: '"legal"' });
    await dialog.getByRole('button', { name: 'Import as New Labels' }).click();
    await editor.told('Imported 60 labels');
    await editor.command('CARIAL: Export True Labels as Training Data');
    await editor.choosePath(training);
    await editor.told('Wrote 60 labelled inputs');
    await editor.command('Notifications: Clear All Notifications');
    await shows(/[1-9]\d* inferred right/);
    await page.getByRole('button', { name: 'Priority' }).click();
    await page.getByRole('row').getByText('inferred wrong').first().waitFor();
    await editor.screenshot('predictions-table');
    await assertAccessible(page);
  });

  it('lists the predictions of a cell of the confusion matrix', async () => {
    const { executions } = (await engineAt(folder)).corpus;
    const { id } = executions.find(
      ({ id, prediction }) => prediction.label === 'delivery' && truth.get(id).label === 'account',
    );
    judge(await engineAt(folder), { id, verdict: 'fail', label: 'account' });
    await shows('1 wrong');
    await page.getByRole('button', { name: 'Confusion matrix' }).click();
    const cell = page.getByRole('button', { name: /^account taken for delivery: [1-9]\d* confirmed/ });
    await cell.waitFor();
    await editor.screenshot('predictions-matrix');
    await assertAccessible(page);
    await cell.click();
    await selected().filter({ hasText: 'delivery' }).getByText('wrong: account').waitFor();
    await editor.screenshot('predictions-cell');
  });

  it('opens a row on the review page', async () => {
    const id = await selectedId();
    await grid().press('Enter');
    await (await editor.frame('review')).getByText(id).first().waitFor();
  });
});
