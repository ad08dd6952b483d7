import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Engine } from '../../src/node/engine/engine';
import { eventually, openEditor, type EditorWindow } from '../support/editor';
import { engineAt, fail, judge, pass, plainRecords } from '../support/engine';
import { folderWith, jsonLines } from '../support/files';

const RECORDS = [
  { id: 'page', inputText: '# Title', inputLanguage: 'markdown', outputText: '<h1>Title</h1>', outputLanguage: 'html' },
  ...plainRecords(30),
  ...Array.from({ length: 120 }, (_, i) => ({ id: `crash${i}`, inputText: 'x'.repeat(i), timedOut: true })),
];
const VERDICTS = [fail('e1', ['small slip'], 'trivial'), fail('page', ['data lost'], 'blocker'), pass('e2')];

describe('the CARIAL view, in an untrusted workspace', () => {
  let editor: EditorWindow;
  let workspace: string;
  let corpus: string;

  async function show(options = {}) {
    editor = await openEditor(workspace, { trusted: false, ...options });
    await editor.status(/Restricted Mode/).waitFor();
    await editor.showView();
  }

  const giveVerdicts = async () => judge(await engineAt(corpus, 'first'), ...VERDICTS);

  async function showReviewed(options = {}) {
    await giveVerdicts();
    await show(options);
    await editor.row(/^Reviewed, 3 of 31/).waitFor();
  }

  beforeEach(() => {
    workspace = folderWith({ 'runs/executions.jsonl': jsonLines(RECORDS) });
    corpus = path.join(workspace, 'runs');
  });

  it('ranks the regions of verdicts that another process gives', async () => {
    await show();
    await editor.row('Start a review, 31 executions').waitFor();
    await giveVerdicts();
    await editor.row(/^Reviewed, 3 of 31/).waitFor();
    const [worst, least, ...others] = await editor.rows(/1 confirmed/).allInnerTexts();
    assert.match(worst, /^data lost\s*≈[\d,.]+ · blocker/);
    assert.match(least, /^small slip\s*≈[\d,.]+ · trivial/);
    assert.deepEqual(others, []);
    await editor.status(/CARIAL: risk ≈[\d,.]+, 3 reviewed/).waitFor();
  });

  it('opens an output read-only, in its language, and as a diff', async () => {
    await showReviewed();
    await editor.expand(/^data lost/, /^Confirmed/);
    await editor.menu(editor.row('page, confirmed'), 'Open Output');
    await editor.page.getByRole('code').getByText('<h1>Title</h1>').waitFor();
    await editor.status('HTML').waitFor();
    await editor.page.getByRole('code').click();
    await editor.page.keyboard.type('x');
    await editor.page
      .getByText(/read-only/)
      .first()
      .waitFor();

    await editor.menu(editor.row('page, confirmed'), 'Compare Input with Output');
    await editor.tab('page: input ↔ output').waitFor();
    await editor.page.getByRole('code').getByText('# Title').first().waitFor();
  });

  it("gives a menu's command its row after the view has changed under the menu", async () => {
    await showReviewed();
    await editor.expand(/^small slip/, /^Confirmed/);
    await editor.menu(editor.row('e1, confirmed'), 'Open Output', async () => {
      judge(await engineAt(corpus), fail('e0', ['small slip'], 'trivial'), fail('e3', ['worse'], 'critical'));
      await editor.row('e0, confirmed').waitFor();
    });
    await editor.tab('e1.output').waitFor();
  });

  it("gives a menu's command its row while verdicts keep coming", async () => {
    fs.cpSync(corpus, path.join(workspace, 'teammate'), { recursive: true });
    await giveVerdicts();
    await show();
    await editor.expand('teammate', 'runs', /^small slip/, /^Confirmed/);
    const teammate = await engineAt(path.join(workspace, 'teammate'));
    let given = 0;
    const stream = setInterval(() => judge(teammate, pass(`e${given++ % 30}`)), 100);
    try {
      for (let round = 0; round < 8; round++) {
        const side = round % 2 ? 'Input' : 'Output';
        await editor.menu(editor.row('e1, confirmed'), `Open ${side}`);
        await editor.page.getByRole('code').getByText(`${side.toLowerCase()} 1`, { exact: true }).waitFor();
      }
    } finally {
      clearInterval(stream);
    }
    await editor
      .rows(/^Reviewed/)
      .nth(1)
      .waitFor();
  });

  it('acts on no other row, and asks for none, when the row has gone from under its menu', async () => {
    await showReviewed();
    await editor.menu(editor.row(/^small slip/), 'Rename Symptom', async () => {
      judge(await engineAt(corpus, 'first'), pass('e1'));
      await editor.rows(/^small slip/).waitFor({ state: 'detached' });
    });
    await editor.told('that row has just changed or gone');
    assert.equal(await editor.quickInput.isVisible(), false);
  });

  it('shows what changed while a row was collapsed, or the view was hidden', async () => {
    await showReviewed();
    await editor.expand(/^Reviewed/);
    await editor.row('e2, pass').waitFor();
    await editor.row(/^Reviewed/).click();
    judge(await engineAt(corpus), pass('e7'));
    await editor.expand(/^Reviewed, 4 of 31/);
    await editor.row('e7, pass').waitFor();
    await editor.command('View: Show Explorer');
    judge(await engineAt(corpus), pass('e8'));
    await editor.status(', 5 reviewed').waitFor();
    await editor.showView();
    await editor.row('e8, pass').waitFor();
  });

  it('lists disagreements, and a torn line of a log', async () => {
    await showReviewed();
    judge(await engineAt(corpus, 'second'), pass('e1'));
    fs.appendFileSync(path.join(corpus, 'reviews', 'second.jsonl'), '{"version":1,"ent');
    await editor.expand(/^Warnings/, /^Disagreements/);
    await editor.row(/^e1, .*second: pass/).waitFor();
    await editor.row(/second\.jsonl:2: /).waitFor();
  });

  it('shows a long list a page at a time', async () => {
    await show();
    await editor.expand(/^Crash groups/, /^(?!Crash groups).*120 crashes/);
    await editor.row('crash0').waitFor();
    await editor.page.keyboard.press('End');
    await editor.row('crash99').waitFor();
    assert.equal(await editor.rows('crash100').count(), 0);
    await editor.row('Show more').click();
    await editor.rows('Show more').waitFor({ state: 'detached' });
    await editor.page.keyboard.press('End');
    await editor.row('crash119').waitFor();
  });

  it('leads to the line that makes a corpus unreadable, and recovers when it is mended', async () => {
    await showReviewed();
    const file = path.join(corpus, 'executions.jsonl');
    fs.writeFileSync(file, `${jsonLines(RECORDS.slice(0, 2))}{"id": oops}\n`);
    await editor.row(/^executions\.jsonl:3: not valid JSON/).click();
    await editor.status(/Ln 3, Col 1/).waitFor();
    fs.writeFileSync(file, jsonLines(RECORDS.slice(0, 31)));
    await editor.row(/^Reviewed, 3 of 31/).waitFor();
  });

  it('follows corpora as they come and go, and asks which is meant', async () => {
    await showReviewed();
    fs.cpSync(corpus, path.join(workspace, 'later', 'v1.2'), { recursive: true });
    await editor.row('later/v1.2').waitFor();
    await editor.command('CARIAL: Open Input');
    await editor.pick(/^later/);
    await editor.pick(/^e2/);
    await editor.page.getByRole('code').getByText('input 2', { exact: true }).waitFor();
    fs.rmSync(path.join(workspace, 'later'), { recursive: true });
    await editor.rows('later/v1.2').waitFor({ state: 'detached' });
  });

  it('takes the reviews folder from the workspace only once that is trusted', async () => {
    await showReviewed({ leavesTraces: true });
    const elsewhere = folderWith();
    const reviews = path.join(elsewhere, path.basename(editor.folder), 'runs');
    judge(await Engine.open({ folder: corpus, reviews, reviewer: 'third' }), pass('e5'));
    const settings = { 'carial.reviewsFolder': elsewhere, 'window.title': 'settings were read' };
    fs.writeFileSync(path.join(workspace, '.vscode', 'settings.json'), JSON.stringify(settings));
    await eventually(async () => assert.match(await editor.page.title(), /settings were read/));
    judge(await engineAt(corpus), pass('e6'));
    await editor.row(/^Reviewed, 4 of 31/).waitFor();

    await editor.command('Workspaces: Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await editor.row(/^Reviewed, 1 of 31/).waitFor();
  });
});
