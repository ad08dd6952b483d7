import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { inputsOf, isRunning, outputsOf, recordsIn, until } from '../support/capture';
import { carial } from '../support/cli';
import { openEditor } from '../support/editor';
import { copyOf, folderWith } from '../support/files';

const APP = `const fs = require('fs');
const text = fs.readFileSync(process.argv[2], 'utf8');
if (fs.existsSync('hold')) fs.writeFileSync('held', String(process.pid));
while (fs.existsSync('hold'));
process.stdout.write(text.toUpperCase());
`;

describe('capturing in the editor', () => {
  let folder: string;
  const at = (name: string) => path.join(folder, name);
  const outputs = () => outputsOf(recordsIn(at('in-corpus')));

  beforeEach(() => {
    folder = folderWith({ 'my app.cjs': APP, ...inputsOf('red', 'green', 'blue') });
  });

  function openCaptured(options = {}) {
    const args = ['capture', 'in', '--out', 'in-corpus', '--', 'node', 'my app.cjs', '{input}'];
    assert.equal(carial(args, { cwd: folder }).status, 0);
    return openEditor(folder, options);
  }

  it('goes from a folder of inputs to the first review, past a mistaken command', async () => {
    const editor = await openEditor(folder, { leavesTraces: true });
    await editor.command('CARIAL: Capture Executions');
    await editor.choosePath(path.join(editor.folder, 'in', path.sep));
    await editor.answer('The command to run', 'node missing.cjs {input}');
    await editor.pick(/Start/);
    const dialog = editor.page.getByRole('dialog').filter({ hasText: 'the first 3 runs failed' });
    await dialog.getByRole('button', { name: 'Change and Try Again' }).click();

    await editor.pick(/^Command/);
    await editor.answer('The command to run', 'node "my app.cjs" {input}');
    await editor.quickInput.getByRole('option', { name: /Coverage preset, node/ }).waitFor();
    await editor.pick(/Start/);
    const page = await editor.frame('review');
    await page.getByRole('button', { name: 'Pass' }).first().waitFor();
    await page
      .getByText(/^(RED|GREEN|BLUE)$/)
      .first()
      .waitFor();
    assert.deepEqual(outputs(), ['RED', 'GREEN', 'BLUE']);
  });

  it('ends the program on Cancel, and leaves the corpus as it was', async () => {
    const editor = await openCaptured();
    fs.writeFileSync(at('hold'), '');
    try {
      await editor.command('CARIAL: Capture Again');
      await until(() => fs.existsSync(at('held')) && fs.readFileSync(at('held'), 'utf8'));
      await editor.notification('Capturing: 0 of 3').getByRole('button', { name: 'Cancel' }).click();
      await until(() => !isRunning(Number(fs.readFileSync(at('held'), 'utf8'))));
    } finally {
      fs.rmSync(at('hold'));
    }
    assert.deepEqual(outputs(), ['RED', 'GREEN', 'BLUE']);
  });

  it('captures again after an edit, and adds inputs', async () => {
    const editor = await openCaptured();
    fs.writeFileSync(at('my app.cjs'), APP.replace('text.toUpperCase()', "text.toUpperCase().replace('EE', '33')"));
    await editor.command('CARIAL: Capture Again');
    await editor.told('Since the last capture: 1 changed');

    copyOf(folderWith({ 'more.txt': 'pink' }), at('more'));
    await editor.command('CARIAL: Add Inputs to Corpus');
    await editor.choosePath(path.join(editor.folder, 'more', path.sep));
    await editor.told('Since the last capture: 1 added');
    assert.deepEqual(outputs(), ['RED', 'GR33N', 'BLUE', 'PINK']);

    fs.writeFileSync(at('in/0.txt'), 'rust');
    fs.writeFileSync(at('more/more.txt'), 'plum');
    await editor.command('CARIAL: Capture Again');
    await editor.told('Since the last capture: 2 changed');
    assert.deepEqual(outputs(), ['RUST', 'GR33N', 'BLUE', 'PLUM']);
  });

  it('asks before it captures over a corpus', async () => {
    const editor = await openCaptured({ leavesTraces: true });
    await editor.command('CARIAL: Capture Executions');
    await editor.choosePath(path.join(editor.folder, 'in', path.sep));
    await editor.answer('The command to run', 'node "my app.cjs" {input} again');
    fs.writeFileSync(at('in/0.txt'), 'rose');
    const dialog = editor.page.getByRole('dialog').filter({ hasText: 'in-corpus is already a corpus' });
    await editor.pick(/Start/);
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await editor.pick(/Start/);
    await dialog.waitFor();
    assert.equal(outputs()[0], 'RED');
    await dialog.getByRole('button', { name: 'Replace' }).click();
    await (await editor.frame('review')).getByRole('button', { name: 'Pass' }).first().waitFor();
    assert.equal(outputs()[0], 'ROSE');
  });
});
