import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { range } from '../../src/core/base/collections';
import { eventually, openEditor, type EditorWindow } from '../support/editor';
import { assertAccessible } from '../support/editor/accessibility';
import { ReviewPage } from '../support/editor/review-page';
import { tripwire } from '../support/editor/tripwire';
import { engineAt, fail, judge, plainRecords } from '../support/engine';
import { corpusWith, parseJsonLines } from '../support/files';

function logOf(corpus: string) {
  const folder = path.join(corpus, 'reviews');
  const [file] = fs.readdirSync(folder).filter((name) => name.startsWith('tester'));
  return parseJsonLines(fs.readFileSync(path.join(folder, file), 'utf8'));
}

describe('the review page', () => {
  let editor: EditorWindow;
  let page: ReviewPage;
  let corpus: string;
  const last = () => logOf(corpus).at(-1);
  const textbox = (name: string) => page.frame.getByRole('textbox', { name });

  beforeEach(async () => {
    corpus = corpusWith(plainRecords(40), { questions: [{ question: 'Which part?', answers: ['the title'] }] });
    judge(await engineAt(corpus, 'earlier'), ...range(12).map((i) => fail(`e${i}`, [`symptom ${i + 1}`], 'minor')));
    editor = await openEditor(corpus, { settings: { 'carial.budget': '9' } });
    await editor.command('CARIAL: Start Review');
    page = await ReviewPage.of(editor);
  });

  it('takes keys with no click, and none with a modifier', async () => {
    await page.current();
    await assertAccessible(page.frame);
    const id = await page.answer('Shift+S', 'Alt+u', '?', 'p');
    assert.deepEqual(
      logOf(corpus).map(({ id, verdict, unsure }) => [id, verdict, unsure]),
      [[id, 'pass', true]],
    );
  });

  it('judges one execution for a held key, and one for a double press', async () => {
    const { keyboard } = editor.page;
    const held = await page.current();
    await keyboard.down('p');
    await page.leaves(held);
    await page.current();
    await keyboard.down('p');
    await keyboard.up('p');
    const doubled = await page.current();
    // The second press comes at the worst moment: just as the next execution is drawn.
    await page.frame.evaluate(`{
      const observer = new MutationObserver(() => {
        observer.disconnect();
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'p', bubbles: true }));
      });
      observer.observe(document.querySelector('h1'), { subtree: true, characterData: true, childList: true });
    }`);
    await page.answer('p');
    const skipped = await page.answer('s');
    assert.deepEqual(
      logOf(corpus).map(({ id, verdict }) => [id, verdict]),
      [
        [held, 'pass'],
        [doubled, 'pass'],
        [skipped, 'skip'],
      ],
    );
  });

  it('takes a known symptom in three presses, past the tenth too, and undoes it in one', async () => {
    const id = await page.answer('f', '3', 'Enter');
    assert.deepEqual([last().id, last().symptoms, last().severity], [id, ['symptom 3'], 'minor']);
    await page.press('u');
    await page.shows(id);
    await page.answer('f', 'Shift+Digit2', 'Enter');
    assert.deepEqual([last().id, last().symptoms], [id, ['symptom 12']]);
  });

  it('keeps a half-filled form while the tab is hidden, and takes no key for a verdict while typing', async () => {
    const id = await page.current();
    await page.press('f', 'Enter');
    await page.frame.getByText('A failure needs a symptom').waitFor();
    await page.press('1', 'ArrowRight');
    await editor.page.keyboard.type('pass 2 is lost');
    await page.frame.getByRole('radio', { name: 'major' }).check();
    await textbox('Note').fill('see line 3');
    await assertAccessible(page.frame);

    await editor.command('File: New Untitled Text File');
    await eventually(() => assert.equal(page.frame.isDetached(), true));
    await editor.command('View: Close Editor');
    page = await ReviewPage.of(editor);
    assert.equal(await textbox('Symptom').inputValue(), 'pass 2 is lost');
    await page.press('Shift+Enter');
    await page.frame.getByRole('group', { name: 'Which part?' }).getByRole('checkbox', { name: 'the title' }).check();
    await page.press('Enter');
    await page.leaves(id);
    assert.equal(last().id, id);
    const { symptoms, severity, note } = last();
    assert.deepEqual([symptoms, severity, note], [['symptom 1', 'pass 2 is lost', 'the title'], 'major', 'see line 3']);
  });

  it('undoes from the palette, and carries on with the same run after the window reloads', async () => {
    const [first, second] = [await page.answer('p'), await page.answer('p')];
    const { run } = last();
    await editor.command('CARIAL: Undo Last Action');
    await editor.told(`Took back the pass of ${second}`);
    await page.shows(second);

    await editor.reload();
    page = await ReviewPage.of(editor);
    await page.frame.getByText('1 of 9 reviews').waitFor();
    assert.equal(await page.answer('u'), second);
    await page.frame.getByText(`Took back the pass of ${first}`).waitFor();
    assert.equal(await page.answer('p'), first);
    assert.equal(last().run, run);
  });

  it('keeps the split of the last run, and shows its part', async () => {
    await page.current();
    await editor.command('CARIAL: Start Review With Options');
    await editor.pick(/default/);
    await editor.answer('Budget', '9');
    await editor.answer('Split', '2/3');
    await page.frame.getByText('Part 2/3').waitFor();
    await page.answer('p');
    await editor.command('View: Close All Editors');
    await eventually(() => assert.equal(page.frame.isDetached(), true));
    await editor.status('CARIAL').click();
    page = await ReviewPage.of(editor);
    await page.frame.getByText('Part 2/3').waitFor();
  });

  it('lets the reviewer change their mind', async () => {
    const id = await page.answer('p');
    await editor.command('CARIAL: Review Execution');
    await editor.pick(new RegExp(`^${id}\\b`));
    await page.shows(id);
    await page.frame.getByText('Answer again to change your mind').waitFor();
    await page.fail(['on second thoughts']);
    assert.deepEqual([last().id, last().symptoms], [id, ['on second thoughts']]);
  });

  it('ends with the budget, and offers more', async () => {
    for (let left = 9; left > 0; left--) await page.answer('p');
    await page.frame.getByRole('heading', { name: 'The budget is spent' }).waitFor();
    await assertAccessible(page.frame);
    await page.button('Review another 9').click();
    await page.frame.getByText('0 of 9 reviews').waitFor();
  });

  it('brings more like this one, and keeps them when the window reloads', async () => {
    const id = await page.current();
    await page.press('m');
    await page.frame.getByText(`Executions like ${id} come next`).waitFor();
    await page.answer('p');
    await page.frame.getByText(`You asked for more like ${id}`).waitFor();
    const similar = await page.current();
    await editor.reload();
    page = await ReviewPage.of(editor);
    await page.frame.getByText('You asked for more like').waitFor();
    assert.equal(await page.current(), similar);
  });
});

describe('what the review page shows', () => {
  let editor: EditorWindow;
  let page: ReviewPage;
  let corpus: string;
  const wire = tripwire();

  /** Reviews the first of these executions. */
  async function open(records, options = {}) {
    corpus = corpusWith(records);
    editor = await openEditor(corpus, { settings: { 'carial.budget': '' }, ...options });
    await editor.command('CARIAL: Review Execution');
    await editor.answer("The execution's id", records[0].id);
    page = await ReviewPage.of(editor);
    await page.frame.getByRole('heading', { level: 1, name: records[0].id, exact: true }).waitFor();
    await page.frame.waitForFunction(() => document.hasFocus());
  }

  async function isInView(text: string, group: string) {
    const [inner, outer] = [
      await page.group(group).getByText(text).last().boundingBox(),
      await page.group(group).boundingBox(),
    ];
    assert.ok(inner.y >= outer.y && inner.y < outer.y + outer.height, `"${text}" is out of sight`);
  }

  it('renders HTML and SVG that run nothing, load nothing, go nowhere and leave the keys alone', async () => {
    const { url } = wire;
    const run = `fetch('${url}/ran'); top.document.title = parent.document.title = document.title = 'ran'`;
    const html = `<meta http-equiv="refresh" content="0; url=${url}/refresh"><base href="${url}/">
      <link rel="preconnect" href="${url}"><link rel="stylesheet" href="${url}/sheet"><style>@import "${url}/import";</style>
      <a href="${url}/link" style="position: fixed; inset: 0; background: url(${url}/background)">All one link</a>
      <script>${run}</script><img src="${url}/image" onerror="${run}"><iframe src="${url}/frame"></iframe>
      <video src="${url}/video" autoplay></video><form action="${url}/form"><input autofocus></form>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" onload="${run}"><image href="${url}/svg"/></svg>`;
    await open([{ id: 'markup', inputText: svg, inputLanguage: 'xml', outputText: html, outputLanguage: 'html' }]);
    const link = page.frame.frameLocator('iframe').getByText('All one link');
    await link.waitFor();
    await page.frame.getByRole('img', { name: 'Input, rendered' }).waitFor();
    await assertAccessible(page.frame);
    await page.group('Output, rendered').click();
    await link.waitFor();
    assert.equal(await page.frame.title(), 'CARIAL review');
    assert.equal(await page.answer('p'), 'markup');
    assert.equal(wire.connections, 0);
  });

  it('finds across a line of 10 MB, and shows invisible characters', async () => {
    await open([{ id: 'one-line', inputText: 'zero\u200bwidth', outputText: `${'word,'.repeat(2_000_000)}needle` }]);
    await page.group('Input').getByText('U+200B').waitFor();
    assert.ok((await page.group('Output').textContent()).length < 200_000);
    await page.press('ControlOrMeta+f');
    await editor.page.keyboard.type('needle');
    await page.frame.getByText('1 of 1', { exact: true }).waitFor();
    await eventually(() => isInView('needle', 'Output'));
    await page.press('Escape', 'Home');
    await page.group('Output').getByText('needle').waitFor({ state: 'detached' });
  });

  it('opens at a change far down, and draws it even if every object has a property of that name', async () => {
    const same = 'same\n'.repeat(130);
    const [inputText, outputText] = [`${same}old\n${same}`, `${same}__proto__\nconstructor\n${same}`];
    await open([{ id: 'names', inputText, inputLanguage: 'plaintext', outputText, outputLanguage: 'plaintext' }]);
    const diff = 'Input and output, compared';
    // The rows out of sight come after the first paint, and must not move those in sight.
    await page.group(diff).locator('[data-line="60"]').first().waitFor({ state: 'attached' });
    await isInView('__proto__', diff);
    assert.equal(await page.group(diff).getByText('constructor').count(), 1);
  });

  it('jumps to the change in a diff of 10 MB, scrolls to any part, and opens it in an editor', async () => {
    const lines = range(320_000)
      .map((i) => `const value${i} = "some text";\n`)
      .join('');
    const texts = { inputText: lines, outputText: lines.replace('value300000 ', 'renamed ') };
    await open([{ id: 'lines', ...texts, inputLanguage: 'javascript', outputLanguage: 'javascript' }], {
      leavesTraces: true,
    });
    const diff = 'Input and output, compared';
    await page.press('j');
    await eventually(() => isInView('renamed', diff));
    await assertAccessible(page.frame);
    await page.group(diff).evaluate((box) => box.scrollTo({ top: box.scrollHeight / 4 }));
    await page
      .group(diff)
      .getByText(/value(79|80)\d{3}\b/)
      .first()
      .waitFor();
    await page.press('End');
    await eventually(() => isInView('value319999', diff));
    await page.press('d');
    await page.button('Open the output in an editor').click();
    await editor.tab('lines.output').waitFor();
  });

  it('shows a crash with its standard error, and takes no verdict on it', async () => {
    await open([
      { id: 'broken', inputText: 'x', exitCode: 1, stderr: 'TypeError: no title\n  at convert' },
      ...plainRecords(1),
    ]);
    await page.group('Standard error').getByText('TypeError: no title').waitFor();
    assert.equal(await page.button('Pass').count(), 0);
    await page.press('b');
    await page.current();
  });

  it("asks for a wrong prediction's true label, likeliest first", async () => {
    const prediction = { label: 'cat', probabilities: { bird: 0.1, cat: 0.6, dog: 0.3 } };
    await open(['a', 'b', 'c'].map((id) => ({ id, inputText: `text ${id}`, prediction })));
    await page.frame.getByRole('row', { name: 'cat 60%' }).waitFor();
    await assertAccessible(page.frame);
    await page.answer('f', '1', 'Enter');
    await page.answer('f', 'b', 'Enter');
    await page.answer('f', 'Enter');
    assert.deepEqual(
      logOf(corpus).map(({ symptoms }) => symptoms),
      [['dog taken for cat'], ['bird taken for cat'], ['wrongly taken for cat']],
    );
    await page.frame.getByRole('heading', { name: 'Nothing is left to review' }).waitFor();
  });
});
