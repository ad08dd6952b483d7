import assert from 'node:assert/strict';
import { eventually, openEditor } from '../support/editor';
import { engineAt } from '../support/engine';
import { corpusWith } from '../support/files';

const LABELS = ['billing', 'refunds', 'repairs', 'returns'];

describe('typing in a control of a page', () => {
  it('chooses an option or searches, and gives or takes back no verdict', async () => {
    const folder = corpusWith(
      [...LABELS, ...LABELS].map((label, i) => ({ id: `t${i}`, inputText: `${label} ${i}`, prediction: { label } })),
    );
    const editor = await openEditor(folder);
    await editor.command('CARIAL: Show Predictions');
    const page = await editor.frame('predictions');
    const { keyboard } = editor.page;
    const shows = (text: string | RegExp) => page.getByText(text).first().waitFor();
    const logged = async () => (await engineAt(folder)).log.entries.map(({ kind }) => kind);
    async function passNext() {
      await page.getByRole('row', { selected: true }).filter({ hasText: /t\d/ }).waitFor();
      await page.getByRole('grid').press('p');
    }
    await passNext();
    await shows(/^Marked t\d right/);

    for (const name of ['Predicted label', 'True or likely label']) {
      const list = page.getByRole('combobox', { name });
      for (const word of ['returns', 'repairs', 'refunds']) {
        await list.focus();
        await keyboard.type(word);
        await eventually(async () => assert.equal(await list.inputValue(), word));
        await page.getByRole('button', { name: 'Clear the filters' }).click();
        await shows('8 rows');
      }
    }
    await page.getByRole('searchbox').focus();
    await keyboard.type('puff?');
    await shows('0 rows');
    await page.getByRole('button', { name: 'Clear the filters' }).click();
    await shows('8 rows');
    assert.deepEqual(await logged(), ['verdict']);

    await page.getByRole('grid').press('u');
    await shows(/^Took back/);
    assert.deepEqual(await logged(), ['verdict', 'undo']);
  });
});
