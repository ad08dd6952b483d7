import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { carial } from '../support/cli';
import { openEditor, type EditorWindow } from '../support/editor';
import { ReviewPage } from '../support/editor/review-page';
import { copyOf, folderWith, SAMPLE, truthOf } from '../support/files';

const DEFECT = JSON.parse(fs.readFileSync(path.join(SAMPLE, 'tools', 'defects.json'), 'utf8')).find(
  ({ symptom }) => symptom === 'link starts with undefined',
);
const REGION = `^${DEFECT.symptom}, `;

/** The sample cut down to two of the defect's failures and some passes, so that capturing again takes a moment. */
function smallSample() {
  const corpus = copyOf(SAMPLE);
  const answers = [...truthOf(SAMPLE).values()];
  const failures = answers.filter(({ symptoms }) => symptoms?.join() === DEFECT.symptom).slice(0, 2);
  const kept = [...failures, ...answers.filter(({ verdict }) => verdict === 'pass').slice(0, 14)].map(({ id }) => id);
  for (const name of fs.readdirSync(path.join(corpus, 'inputs')))
    if (!kept.includes(name)) fs.rmSync(path.join(corpus, 'inputs', name));
  fs.rmSync(path.join(corpus, 'executions.jsonl.gz'));
  assert.equal(carial(['capture', '--again', corpus]).status, 0);
  return { corpus, failures: failures.map(({ id }) => id) };
}

async function stop(editor: EditorWindow) {
  await editor.command('Debug: Stop');
  await editor.page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
}

describe('from a region to a verified fix, in VS Code', () => {
  it('stops at the suspect, sees the region fixed, and then regressed', async function () {
    this.timeout(400_000);
    const { corpus, failures } = smallSample();
    const source = path.join(corpus, DEFECT.file);
    const faulty = fs.readFileSync(source, 'utf8');
    const editor = await openEditor(corpus, { settings: { 'carial.budget': '100%' }, leavesTraces: true });
    const { page } = editor;

    await editor.command('CARIAL: Start Review');
    const given = new Set();
    const truth = truthOf(SAMPLE);
    let review = await ReviewPage.of(editor);
    while (!failures.every((id) => given.has(id))) given.add(await review.judge(truth.get(await review.current())));

    await editor.showView();
    await editor.expand(new RegExp(REGION), /^Suspects/);
    await editor.row(new RegExp(`^${DEFECT.function}`)).click();
    await editor.tab(/feed\.cjs/).waitFor();
    await page.locator('.monaco-editor .squiggly-warning').first().waitFor({ state: 'attached' });
    await editor.screenshot('suspect');

    await editor.expand(/^Suspects/, /^Confirmed/);
    await editor.menu(editor.row(new RegExp(`^${failures[0]}`)), 'Debug This Execution');
    await editor.row(new RegExp(`Local: ${DEFECT.function}`)).waitFor();
    await editor.screenshot('debugger');
    await stop(editor);

    await editor.showView();
    await editor.menu(editor.row(new RegExp(`^${failures[0]}`)), "Show an Execution's Coverage");
    await editor.row(/feed\.cjs.*coverage/i).waitFor();
    await editor.screenshot('coverage');

    fs.writeFileSync(source, faulty.replace(DEFECT.faulty, DEFECT.fixed));
    await editor.command('CARIAL: Capture Again');
    await editor.showView();
    await editor.row(/^Changed outputs/).waitFor();
    await editor.command('CARIAL: Review Changed Outputs');
    review = await ReviewPage.of(editor);
    for (let left = failures.length; left > 0; left--) {
      await review.frame.getByText(/It changed in a new capture/).waitFor();
      const id = await review.current();
      assert.ok(failures.includes(id));
      await editor.screenshot('change');
      await review.button('Pass').click();
      await review.leaves(id);
    }
    await editor.row(new RegExp(`${REGION}.*fixed`)).waitFor();

    fs.writeFileSync(source, faulty);
    await editor.command('CARIAL: Capture Again');
    await editor.row(new RegExp(`${REGION}.*regressed`)).waitFor();
  });

  it('feeds standard input to the debugger, takes a launch configuration, shrinks and exports fixtures', async () => {
    const program = `function shout(text) {
      return 'undefined' + text;
    }
    const text = require('fs').readFileSync(process.argv[2] ?? 0, 'utf8');
    console.log(text.includes('!') ? shout(text) : text);`;
    const corpus = folderWith({ 'p.js': program, 'in/a.txt': 'one', 'in/b.txt': 'one two!' });
    assert.equal(carial(['capture', 'in', '--out', '.', '--', 'node', 'p.js'], { cwd: corpus }).status, 0);
    carial(['judge', corpus, 'pass', 'a.txt']);
    carial(['judge', corpus, 'fail', 'b.txt', '--symptom', 'loud']);
    carial(['signature', corpus, 'loud', '--regex', 'undefined', '--apply']);
    const editor = await openEditor(corpus, { leavesTraces: true });
    async function onFailure(title) {
      await editor.command(`CARIAL: ${title}`);
      await editor.pick(/^b\.txt/);
    }
    async function stopsInShout() {
      await onFailure('Debug This Execution');
      await editor.row(/text, value 'one two!'/).waitFor();
      await editor.row(/Local: shout/).waitFor();
    }

    await stopsInShout();
    await stop(editor);
    const own = {
      name: 'Our own',
      type: 'node',
      request: 'launch',
      program: '${workspaceFolder}/p.js',
      args: ['${command:carial.debugInput}'],
    };
    fs.writeFileSync(path.join(corpus, '.vscode', 'launch.json'), JSON.stringify({ configurations: [own] }));
    await editor.status(/Our own/).waitFor();
    await stopsInShout();
    await editor.page
      .locator('.repl')
      .getByText(/\.\/p\.js \S+b\.txt/)
      .waitFor();
    await stop(editor);

    await onFailure('Compare With the Nearest Pass');
    await editor.tab(/a\.txt \(pass\) ↔ b\.txt/).waitFor();
    await editor.command('CARIAL: Work Through Failures');
    await (await editor.frame('review')).getByText(/Debugging "loud": a confirmed failure/).waitFor();
    await editor.screenshot('work-through');
    await onFailure('Shrink the Input');
    await editor.told('from 8 bytes to 1');

    await editor.command('CARIAL: Export Regression Fixtures');
    await editor.pick(/^Shrunk/);
    await editor.choosePath(path.join(editor.folder, 'kept'));
    await editor.told('Wrote 1 fixture');
    assert.equal(fs.readFileSync(path.join(corpus, 'kept', 'inputs', '1-b.txt'), 'utf8'), '!');
  });
});
