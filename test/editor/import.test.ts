import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { openEditor } from '../support/editor';
import { folderWith, parseJsonLines, ROOT } from '../support/files';

const outputsIn = (workspace: string, name: string) =>
  parseJsonLines(fs.readFileSync(path.join(workspace, `${name}-corpus`, 'executions.jsonl'), 'utf8')).map(
    ({ outputText }) => outputText,
  );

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
    await editor.told(/Imported 2 predictions/);

    const records = parseJsonLines(fs.readFileSync(path.join(workspace, 'model-corpus', 'executions.jsonl'), 'utf8'));
    assert.deepEqual(records[1], {
      id: '2',
      inputText: 'win now',
      prediction: { label: 'spam', probabilities: { ham: 0.2, spam: 0.8 } },
    });
  });

  it('leads to the columns that it cannot find', async () => {
    const workspace = folderWith({ 'words.csv': 'German,English\nHallo,Hello\nNein,No\n' });
    const editor = await openEditor(workspace);
    await editor.command('CARIAL: Import Executions');
    await editor.pick(/^Table/);
    await editor.pick(/words\.csv/);
    await editor.quickInput.getByText('None was found among "German", "English"').waitFor();
    await editor.screenshot('import leads');
    await editor.pick(/Choose the column of outputs/);
    await editor.pick('English');
    await editor.pick(/Choose the column of inputs/);
    await editor.pick('German');
    await editor.pick(/Import$/);
    await editor.told(/Imported 2 executions/);
    assert.deepEqual(outputsIn(workspace, 'words'), ['Hello', 'No']);
  });

  it('shows the header that it found, and lets the user choose another', async () => {
    const workspace = folderWith({
      'words.csv':
        'German,English,Kind\nSource,Translation,Type\nHallo,Hello,word\nWie geht es?,How are you?,question\nNein,No,word\n',
    });
    const editor = await openEditor(workspace);
    const offers = (name: RegExp) => editor.quickInput.getByRole('option', { name }).waitFor();
    await editor.command('CARIAL: Import Executions');
    await editor.pick(/^Table/);
    await editor.pick(/words\.csv/);
    await editor.pick(/Header row, line 1/);
    await offers(/Line 4, Wie geht es/);
    await editor.screenshot('import header rows');
    await editor.pick(/Line 2, Source,Translation,Type/);
    await offers(/Left out above the header/);
    await editor.pick(/Choose the column of outputs/);
    await editor.pick('Translation');
    await offers(/Column: output, Translation/);
    await editor.screenshot('import header chosen');
    await editor.pick(/Import$/);
    await editor.told(/Imported 3 executions/);
    await editor.told(/Left out above the header: line 1/);
    assert.deepEqual(outputsIn(workspace, 'words'), ['Hello', 'How are you?', 'No']);
  });

  it('asks for the encoding and the use of quotes, and keeps the form for a table that it cannot read', async () => {
    const text = 'Input\tOutput\nCaf\xe9\t"It\x92s open"\nTea\tClosed\n';
    const workspace = folderWith({ 'shop.tsv': Buffer.from(text, 'latin1') });
    const editor = await openEditor(workspace);
    await editor.command('CARIAL: Import Executions');
    await editor.pick(/^Table/);
    await editor.pick(/shop\.tsv/);
    await editor.quickInput.getByText('Which encoding does shop.tsv have?').waitFor();
    await editor.screenshot('import encoding');
    await editor.pick(/^windows-1252/);
    await editor.quickInput.getByText('What are the quotes in shop.tsv for?').waitFor();
    await editor.screenshot('import quotes');
    await editor.pick('Part of the text');
    await editor.pick(/Header row, line 1/);
    await editor.pick(/Line 3, Tea/);
    await editor.quickInput.getByText('shop.tsv: has no rows').waitFor();
    await editor.screenshot('import problem');
    await editor.pick(/Header row, line 3/);
    await editor.pick(/Line 1, Input/);
    await editor.quickInput.getByRole('option', { name: /Encoding, windows-1252/ }).waitFor();
    await editor.pick(/Import$/);
    await editor.told(/Imported 2 executions/);
    assert.deepEqual(outputsIn(workspace, 'shop'), ['"It’s open"', 'Closed']);
  });

  it('asks for the encoding of a training table, and of labels, and before labels replace verdicts', async () => {
    const latin = fs.readFileSync(path.join(ROOT, 'test', 'fixtures', 'libreoffice', 'labels-windows-1252.csv'));
    const workspace = folderWith({ 'model.csv': 'id,text,pred\na,noir,Thé\nb,vert,Café\n', 'labels.csv': latin });
    const editor = await openEditor(workspace);
    await editor.command('CARIAL: Import Executions');
    await editor.pick(/^Table/);
    await editor.pick(/model\.csv/);
    await editor.pick(/Training table, none/);
    await editor.pick(/labels\.csv/);
    await editor.quickInput.getByRole('option', { name: /Training encoding/ }).waitFor();
    await editor.pick(/Import$/);
    await editor.pick(/^windows-1252/);
    await editor.told(/Imported 2 predictions, 2 training items/);

    async function importLabels(file: string) {
      await editor.command('CARIAL: Import Labels');
      await editor.choosePath(path.join(editor.folder, file));
    }
    fs.writeFileSync(path.join(workspace, 'first.csv'), 'id,label\na,Thé\n');
    await importLabels('first.csv');
    await editor.told('Imported 1 label');
    for (const [button, outcome] of [
      ['Keep My Verdicts', 'Kept 1 verdict'],
      ['Replace Them', 'Replaced 1 verdict'],
    ]) {
      await importLabels('labels.csv');
      await editor.pick(/^windows-1252/);
      const dialog = editor.page
        .getByRole('dialog')
        .filter({ hasText: '"a" is labelled "Café", but you marked it "Thé"' });
      await dialog.waitFor();
      await editor.screenshot('labels differing');
      await dialog.getByRole('button', { name: button }).click();
      await editor.told(outcome);
    }
  });
});
