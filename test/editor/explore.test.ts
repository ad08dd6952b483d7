import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { carial } from '../support/cli';
import { openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { idsOf, setFile, topicCorpus } from '../support/topics';

const SPACE = { 'sets/space.json': setFile(idsOf('space', 10)) };
const LOL = {
  name: 'lol',
  kind: 'behaviour',
  set: 'space',
  expect: 'invariant',
  number: { probabilityOf: 'space' },
  transform: { append: ' lol' },
  threshold: 0.05,
};

describe('exploring in the editor', () => {
  let folder: string;
  let editor: EditorWindow;
  const members = () => JSON.parse(fs.readFileSync(path.join(folder, 'sets', 'space.json'), 'utf8')).members;

  async function explore(files = {}) {
    folder = topicCorpus(12, [], files);
    editor = await openEditor(folder);
    await editor.command('CARIAL: Explore');
    return editor.frame('explore');
  }

  it('searches, and grows a set', async () => {
    const page = await explore();
    const button = (name: string) => page.getByRole('button', { name, exact: true }).first();
    await page.getByLabel('Name of the new set').fill('space');
    await button('Create set').click();
    await page.getByText(/^0 members,/).waitFor();
    await page.getByLabel('Search for').fill('rocket orbit');
    await button('Search').click();
    await page.getByRole('heading', { name: /^[1-5] executions? found/ }).waitFor();
    await button('Add group').click();
    await page.getByText(/^[1-5] members?, 0 reviewed/).waitFor();
    await button('Find similar').click();
    await page.getByRole('heading', { name: /like the set/ }).waitFor();
    const found = members().length;
    await page
      .getByRole('group')
      .filter({ hasText: /space-\d/ })
      .filter({ hasNotText: /(food|sport)-\d/ })
      .getByRole('button', { name: 'Add group' })
      .first()
      .click();
    await page.getByText(new RegExp(`^(?!${found} )\\d+ members, 0 reviewed`)).waitFor();
    assert.ok(members().length > found);
    assert.deepEqual(
      members().filter((id) => !id.startsWith('space')),
      [],
    );
    await page.getByRole('button', { name: `space (${members().length})` }).waitFor();
    await editor.screenshot('explore similar');
    await assertAccessible(page);
  });

  it('selects on the map by keyboard and by lasso', async () => {
    const page = await explore();
    const map = page.getByRole('application', { name: 'Map of 36 executions' });
    await map.focus();
    const far = (key: string, times = 10) => Array(times).fill(`Shift+${key}`);
    const keys = [...far('ArrowLeft', 5), ...far('ArrowUp', 5), 'Space', ...far('ArrowRight'), 'Space'];
    for (const key of [...keys, ...far('ArrowDown'), 'Space', ...far('ArrowLeft'), 'Enter'])
      await editor.page.keyboard.press(key);
    await page.getByRole('heading', { name: '36 executions selected on the map' }).waitFor();

    const { x, y, width, height } = (await map.boundingBox())!;
    const { mouse } = editor.page;
    await mouse.move(x + 3, y + 3);
    await mouse.down();
    for (const [dx, dy] of [
      [width / 2, 3],
      [width / 2, height - 3],
      [3, height - 3],
    ])
      await mouse.move(x + dx, y + dy);
    await mouse.up();
    await page.getByRole('heading', { name: /^(12|24) executions selected on the map/ }).waitFor();
    await page
      .getByRole('button', { name: /^\w+-\d+ \[/ })
      .first()
      .click();
    await page.getByRole('region', { name: 'Opened execution' }).getByText(/^note/).waitFor();
    await editor.screenshot('explore lasso');
    await assertAccessible(page);
  });

  it('defines a test in the form, runs it in the Test Explorer and opens a violation', async () => {
    await (await explore(SPACE)).getByRole('button', { name: 'Add a test' }).click();
    const page = await editor.frame('behaviour');
    await page.getByLabel('Name').fill('lol');
    await page.getByLabel('Expect').selectOption('no difference');
    await page.getByLabel('Measure').selectOption('the probability of');
    await page.getByLabel('Label').selectOption('space');
    await page.getByLabel('Words to add').fill('lol');
    await page.getByText(/^In "space", after adding " lol" at the end, the probability of "space" should/).waitFor();
    await editor.screenshot('behaviour form');
    await assertAccessible(page);
    await page.getByRole('button', { name: 'Save test' }).click();
    await page.getByText('Not run.').waitFor();

    await editor.command('CARIAL: Run Checks');
    await editor.expand(/^lol \(Failed\)/, /^falls/);
    await editor.menu(editor.row(/^space-\d+: it goes from/), 'Open Violation');
    await editor.tab(/Transformed input ↔ Output/).waitFor();
  });

  it('shows two versions side by side, with histograms to brush', async () => {
    folder = topicCorpus(12, [LOL], SPACE);
    editor = await openEditor(folder);
    assert.equal(carial(['check', editor.folder]).status, 1);
    await editor.command('CARIAL: Show Behaviour Tests');
    const page = await editor.frame('behaviour');
    await page.getByText(/Cohen's d = -/).waitFor();
    await page.getByRole('button', { name: 'Compare versions' }).click();
    await editor.answer("The other version's command", 'node fixed.cjs {input}');
    await page.getByRole('group', { name: 'node fixed.cjs {input}' }).getByText('Passed.').waitFor();
    const own = page.getByRole('group', { name: 'This version' });
    await own.getByRole('option').first().click();
    await editor.page.keyboard.press('Shift+End');
    await own.getByText(`${members().length} examples at`).waitFor();
    await editor.screenshot('behaviour versions');
    await assertAccessible(page);
  });

  it('lists the set in the view, and reviews it', async () => {
    editor = await openEditor(topicCorpus(12, [], SPACE));
    await editor.showView();
    await editor.expand(/^Sets/);
    await editor.menu(editor.row(/^space/), 'Review Set');
    const review = await editor.frame('review');
    await review.getByRole('heading', { name: /space-\d+/ }).waitFor();
    await review.getByRole('button', { name: 'Pass' }).first().click();
    await editor
      .rows()
      .filter({ hasText: /members, risk ≈/ })
      .waitFor();
  });
});
