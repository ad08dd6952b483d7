import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { carialJson } from '../support/cli';
import { openEditor } from '../support/editor';
import { engineAt, fail, judge, pass, plainRecords } from '../support/engine';
import { corpusWith } from '../support/files';

describe('editing a review in VS Code', () => {
  it('renames, merges, reweighs, settles, accepts, undoes and exports', async () => {
    const corpus = corpusWith(plainRecords(12));
    judge(
      await engineAt(corpus),
      fail('e1', ['bad link'], 'major'),
      fail('e2', ['no date'], 'minor'),
      fail('e3', ['empty date'], 'minor'),
      pass('e4'),
    );
    judge(await engineAt(corpus, 'other'), fail('e4', ['no date']));
    const editor = await openEditor(corpus);
    await editor.showView();

    await editor.menu(editor.row(/^bad link/), 'Rename Symptom');
    await editor.answer('Type its new name', 'link is relative');
    await editor.menu(editor.row(/^link is relative/), 'Change Severity');
    await editor.pick(/^blocker/);
    await editor.row(/^link is relative.*blocker/s).waitFor();

    await editor.command('CARIAL: Merge Symptoms');
    await editor.pick(/^no date/);
    await editor.pick(/^empty date/);
    await editor.quickInput.getByRole('button', { name: 'OK' }).click();
    await editor.answer('Type the name that they all get', 'date is missing');
    await editor.row(/^date is missing/).waitFor();
    await editor.command('CARIAL: Undo Last Action');
    await editor.row(/^empty date/).waitFor();

    await editor.expand(/^Disagreements/);
    await editor.row(/^e4, tester: pass/).click();
    const review = await editor.frame('review');
    await review.getByText('your verdict settles it').waitFor();
    await review.getByRole('button', { name: 'Pass', exact: true }).click();
    await editor.row(/^Disagreements/).waitFor({ state: 'detached' });

    await editor.menu(editor.row(/^link is relative/), 'Accept Region');
    await editor.answer('Say why', 'readers resolve it');
    await editor.row(/^link is relative.*accepted/is).waitFor();

    const file = path.join(editor.folder, 'report.json');
    await editor.command('CARIAL: Export Report');
    await editor.pick(/^JSON/);
    await editor.choosePath(file);
    await editor.told('Exported report.json');
    const report = JSON.parse(fs.readFileSync(file, 'utf8'));
    assert.deepEqual(report, carialJson(['report', editor.folder, '--format', 'json']));
    assert.deepEqual(
      report.regions
        .map(({ symptoms, severity, accepted, confirmed }) => [...symptoms, severity, accepted, ...confirmed])
        .sort(),
      [
        ['empty date', 'minor', undefined, 'e3'],
        ['link is relative', 'blocker', 'readers resolve it', 'e1'],
        ['no date', 'minor', undefined, 'e2'],
      ],
    );
  });
});
