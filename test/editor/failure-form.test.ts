import assert from 'node:assert/strict';
import { editsApi } from '../../src/node/engine/edits';
import { TICKETS } from '../support/classifier';
import { openEditor } from '../support/editor';
import { ReviewPage } from '../support/editor/review-page';
import { engineAt, fail, judge, pass, plainRecords } from '../support/engine';
import { copyOf, corpusWith } from '../support/files';

const lastEntry = async (corpus: string) => (await engineAt(corpus)).log.entries.at(-1);

async function corpusWithSymptoms() {
  const corpus = corpusWith(plainRecords(30));
  judge(await engineAt(corpus), fail('e0', ['bad date'], 'trivial'), fail('e1', ['link is relative'], 'critical'));
  return corpus;
}

describe('the failure form', () => {
  it('on the page, follows a rename and offers a near name', async () => {
    const corpus = await corpusWithSymptoms();
    const editor = await openEditor(corpus);
    await editor.command('CARIAL: Start Review With Options');
    await editor.pick(/default/);
    await editor.answer('Budget', '9');
    await editor.answer('Split', '2/3');
    const page = await ReviewPage.of(editor);
    const id = await page.current();
    await page.press('f', '1');
    await page.frame.getByRole('checkbox', { name: 'bad date', checked: true }).waitFor();
    editsApi.renameSymptoms(await engineAt(corpus, 'other'), { symptoms: ['bad date'], to: 'date in 1970' });
    await page.frame.getByRole('checkbox', { name: 'date in 1970', checked: true }).waitFor();
    await editor.page.keyboard.type('link is relatve');
    await page.frame.getByText('Was "link is relative" meant?').waitFor();
    await editor.screenshot('form-page');
    await page.press('ArrowDown', 'Enter');
    await page.leaves(id);
    const { symptoms, severity } = await lastEntry(corpus);
    assert.deepEqual([symptoms, severity], [['date in 1970', 'link is relative'], 'critical']);
    await page.answer('u');
    await page.frame.getByText(`Took back the fail of ${id}`).waitFor();
    await editor.screenshot('form-undone');
  });

  it('on the page, takes no letter for a verdict when the screen moves on under it', async () => {
    const editor = await openEditor(await corpusWithSymptoms());
    await editor.command('CARIAL: Start Review');
    const page = await ReviewPage.of(editor);
    const id = await page.current();
    await page.press('f');
    await page.frame.getByRole('textbox', { name: 'Symptom' }).waitFor();
    judge(await engineAt(editor.folder), pass(id));
    await page.frame.getByText(`The review moved on while you were describing ${id}`).waitFor();
    await editor.page.keyboard.type('is printed');
    await editor.screenshot('form-displaced');
    await page.press('Escape');
    const next = await page.fail(['bad date']);
    const last = await page.answer('p');
    await page.current();
    const { entries } = (await engineAt(editor.folder)).log;
    assert.deepEqual(
      entries.slice(2).map((entry) => entry.id),
      [id, next, last],
    );
  });

  it('in quick picks, starts from the verdict that stands and warns of a near name', async () => {
    const corpus = await corpusWithSymptoms();
    const editor = await openEditor(corpus);
    await editor.command('CARIAL: Give One Verdict to Many Executions');
    await editor.pick('bad date');
    await editor.pick(/^e0/);
    await editor.page.keyboard.press('Enter');
    await editor.pick('Fail');
    await editor.pick('A new symptom');
    await editor.screenshot('form-symptoms');
    await editor.page.keyboard.press('Enter');
    await editor.quickInput
      .filter({ hasText: 'Say what is wrong' })
      .locator('input[type=text]')
      .fill('link is relatve');
    await editor.quickInput.getByText('Was "link is relative" meant?').waitFor();
    await editor.screenshot('form-near');
    await editor.page.keyboard.press('Enter');
    await editor.quickInput.getByPlaceholder('Enter for normal').press('Enter');
    await editor.told('Saved the verdict');
    const { symptoms, severity } = await lastEntry(corpus);
    assert.deepEqual([symptoms, severity], [['bad date', 'link is relatve'], 'normal']);
  });

  it('in the table, guesses no label, and the cursor keeps to its execution', async () => {
    const corpus = copyOf(TICKETS);
    const editor = await openEditor(corpus);
    await editor.command('CARIAL: Show Predictions');
    let page = await editor.frame('predictions');
    const detail = () => page.getByRole('region', { name: 'Selected prediction' });
    const isOn = (id: string) => page.getByRole('row', { name: id, selected: true }).waitFor();
    const leaves = (id: string) => detail().getByRole('heading').filter({ hasNotText: id }).innerText();
    const first = await detail().getByRole('heading').innerText();

    await page.getByRole('grid').press('f');
    await editor.pick('A new label');
    await editor.quickInput.filter({ hasText: 'Type the new label' }).locator('input[type=text]').fill('Returns');
    await editor.quickInput.getByText('"returns" is the predicted label').waitFor();
    await editor.page.keyboard.press('Escape');
    await page.locator('[role=grid]:focus').waitFor();
    assert.equal(await page.getByRole('alert').count(), 0);

    await page.getByRole('grid').press('f');
    await editor.quickInput.getByRole('option', { name: 'I do not know' }).waitFor();
    await editor.screenshot('form-labels');
    await editor.page.keyboard.press('Enter');
    await leaves(first);
    const { id, verdict, label } = await lastEntry(corpus);
    assert.deepEqual([id, verdict, label], [first, 'fail', undefined]);
    await page.getByRole('grid').press('u');
    await isOn(first);

    await page.getByRole('grid').press('p');
    const second = await leaves(first);
    await page.getByRole('button', { name: 'Id', exact: true }).click();
    await page
      .getByRole('row', { name: second })
      .and(page.locator(`[aria-rowindex="${+second.slice(-3) + 1}"]`))
      .waitFor();
    await isOn(second);
    await page.getByRole('button', { name: 'Priority' }).click();
    await editor.command('File: New Untitled Text File');
    await editor.command('CARIAL: Undo Last Action');
    await editor.told(`Took back the pass of ${first}`);
    await editor.tab('Predictions').click();
    page = await editor.frame('predictions');
    await isOn(first);

    // The row whose verdict was undone no longer comes last.
    await page.getByRole('grid').press('ArrowDown');
    const next = await leaves(first);
    await editor.reload();
    page = await editor.frame('predictions');
    await isOn(next);
    await editor.screenshot('form-table');
  });
});
