import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { openEditor } from '../support/editor';
import { folderWith, parseJsonLines } from '../support/files';

describe('importing in the editor', () => {
  it('takes a table with a column that the user names, and asks before it replaces a corpus', async () => {
    const workspace = folderWith({
      'model.csv': 'Message;Predicted;p_ham;p_spam\nhello;ham;0,9;0,1\nwin now;spam;0,2;0,8\n',
      'model-corpus/executions.jsonl': '{"id":"old","outputText":"x"}\n',
    });
    const editor = await openEditor(workspace);
    await editor.command('CARIAL: Import Executions');
    await editor.pick(/^Table/);
    await editor.pick(/model\.csv/);
    await editor.page.getByRole('option', { name: /Column: probabilities, p_ham, p_spam/ }).waitFor();
    await editor.pick(/Column: input, none/);
    await editor.pick('Message');
    await editor.page.getByRole('option', { name: /Column: input, Message/ }).waitFor();
    await editor.screenshot('import form');
    await editor.pick(/Import$/);
    await editor.page.getByText('This replaces executions.jsonl').waitFor();
    await editor.page.getByRole('button', { name: 'Replace' }).click();
    await editor.notification(/Imported 2 predictions/).waitFor();

    const records = parseJsonLines(fs.readFileSync(path.join(workspace, 'model-corpus', 'executions.jsonl'), 'utf8'));
    assert.deepEqual(records[1], {
      id: '2',
      inputText: 'win now',
      prediction: { label: 'spam', probabilities: { ham: 0.2, spam: 0.8 } },
    });
  });
});
