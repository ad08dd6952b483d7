import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Engine } from '../../../src/node/engine/engine';
import { signaturesApi } from '../../../src/node/engine/signatures';
import { engineAt, engineWith, plainRecords } from '../../support/engine';

const apply = (engine: Engine, regex: string) =>
  signaturesApi.applySignature(engine, { symptom: 'bad', signature: { on: 'output', regex } });

/** A folder takes the log's name. The entries stay, under another name. */
function breakLog({ log }: Engine) {
  const file = path.join(log.folder, 'tester.jsonl');
  fs.mkdirSync(log.folder, { recursive: true });
  if (fs.existsSync(file)) fs.renameSync(file, path.join(log.folder, 'earlier.jsonl'));
  fs.mkdirSync(file);
}

describe('a signature whose matches cannot be logged', () => {
  it('leaves no settings where there were none', async () => {
    const engine = await engineWith(plainRecords(3));
    breakLog(engine);
    const before = fs.readdirSync(engine.folder);
    await assert.rejects(apply(engine, '1'), /tester.jsonl/);
    assert.deepEqual(fs.readdirSync(engine.folder), before);
  });

  it('is neither replaced nor removed', async () => {
    const { folder } = await engineWith(plainRecords(3));
    await apply(await engineAt(folder), '1');
    const [engine, another] = [await engineAt(folder), await engineAt(folder)];
    breakLog(engine);
    const state = () => [fs.readdirSync(folder), fs.readFileSync(path.join(folder, 'carial.json'), 'utf8')];
    const before = state();
    await assert.rejects(apply(engine, '2'), /tester.jsonl/);
    assert.deepEqual(state(), before);
    await assert.rejects(signaturesApi.removeSignature(another, { symptom: 'bad' }), /tester.jsonl/);
    assert.deepEqual(state(), before);
  });
});
