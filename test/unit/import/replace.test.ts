import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { engineAt, judge } from '../../support/engine';
import { folderWith, jsonLines } from '../../support/files';
import { fromTable, imported, refused } from './importing';

const FIRST = 'id,text,pred,e0,e1\na,one,cat,1,2\nb,two,cat,3,4\n';
const RETRAINED = FIRST.replace('two,cat', 'two,dog');

const snapshot = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => {
      const file = path.join(folder, name);
      return [name, fs.statSync(file).isFile() && fs.readFileSync(file, 'latin1')];
    });

async function reviewedCorpus() {
  const { out } = await fromTable(FIRST, { training: 'train' }, { train: 'label,e0,e1\ncat,1,1\n' });
  fs.writeFileSync(path.join(out, 'carial.json'), '{ "masks": ["x"] }');
  judge(await engineAt(out), { id: 'b', verdict: 'fail', label: 'dog' });
  return out;
}

describe('importing into a corpus', () => {
  it("keeps reviews, settings and training, so that true labels judge a retrained model's predictions", async () => {
    const out = await reviewedCorpus();
    const { replaced, changes } = await fromTable(RETRAINED, { out, replace: true });
    assert.deepEqual([replaced, changes], [['executions.jsonl'], { added: 0, changed: 1, removed: 0 }]);
    const { corpus, settings, reviewed } = await engineAt(out);
    assert.deepEqual(
      [settings.masks, corpus.training.length, reviewed.state.verdicts.get(1).failed],
      [['x'], 1, false],
    );
    assert.deepEqual(fs.readdirSync(path.join(out, 'history')), ['capture-1.jsonl.gz']);
  });

  it('changes nothing without consent, after a bad row, or when cancelled', async () => {
    const out = await reviewedCorpus();
    const before = snapshot(out);
    const replace = { out, replace: true };
    await refused(fromTable(RETRAINED, { out }), /already has executions\.jsonl.*--replace/);
    await refused(fromTable('image,pred\na.png,cat\nlost.png,cat\n', replace, { 'a.png': Buffer.of(0) }), /t:3/);
    await refused(fromTable('pred,embedding\ncat,[1 2 3]\n', replace), /those of the training file have 2/);
    await assert.rejects(imported({ t: RETRAINED }, { table: 't', ...replace }, { signal: AbortSignal.abort() }));
    assert.deepEqual(snapshot(out), before);
  });

  it('replaces every shard', async () => {
    const shard = (id) => jsonLines([{ id, outputText: id }]);
    const out = folderWith({ 'executions-1-of-2.jsonl': shard('x'), 'executions-2-of-2.jsonl': shard('y') });
    const { replaced } = await fromTable(FIRST, { out, replace: true });
    assert.deepEqual(replaced, ['executions-1-of-2.jsonl', 'executions-2-of-2.jsonl']);
    assert.deepEqual([...(await engineAt(out)).corpus.indexOf.keys()], ['a', 'b']);
  });

  it('never has new training items beside old executions, and undoes a switch that fails halfway', async () => {
    const out = await reviewedCorpus();
    const read = (name) => fs.existsSync(path.join(out, name)) && fs.readFileSync(path.join(out, name), 'utf8');
    const state = () => [read('executions.jsonl'), read('training.jsonl')];
    const before = state();
    const seen = [];
    const { renameSync } = fs;
    const locked = mock.method(fs, 'renameSync', (from, to) => {
      seen.push(state());
      if (path.basename(from) === 'executions.jsonl' && path.dirname(to) === out) {
        throw Object.assign(new Error(), { code: 'EPERM' });
      }
      renameSync(from, to);
    });
    const options = { out, replace: true, training: 'train' };
    await refused(fromTable(RETRAINED, options, { train: 'label,e0,e1\ndog,2,2\n' }), /permission/).finally(() =>
      locked.mock.restore(),
    );
    assert.deepEqual(state(), before);
    for (const between of seen.filter(([executions]) => executions)) assert.deepEqual(between, before);
  });

  it('does not take the name of a shard for the whole', async () => {
    const out = folderWith({ 'executions-1-of-2.jsonl': jsonLines([{ id: 'x', outputText: 'x' }]) });
    await fromTable(FIRST, { out, replace: true });
    assert.deepEqual(
      fs.readdirSync(out).filter((name) => name.startsWith('executions')),
      ['executions.jsonl'],
    );
  });

  it('leaves no folder behind when the first import fails', async () => {
    const out = path.join(folderWith(), 'new');
    await refused(fromTable('output,review cost\nx,-1\n', { out }), /must be above 0/);
    assert.equal(fs.existsSync(out), false);
  });
});
