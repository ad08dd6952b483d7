import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { EngineClient } from '../../src/node/engine/client';
import { unpack } from '../../src/protocol/channel';
import { assertRefused, carial, CLI } from '../support/cli';
import { engineAt, pass, plainRecords } from '../support/engine';
import { corpusWith, folderWith, jsonLines, parseJsonLines, ROOT } from '../support/files';

const OPTIONS = { run: 'r', strategy: 'smallest-first', budget: '3' };

const positions = new Map();

async function step(client, method?, params?) {
  const { position, snapshot } = await client.review({ position: positions.get(client), method, params });
  positions.set(client, position);
  return unpack(snapshot);
}

describe("the engine's worker", () => {
  const clients = [];
  function clientOf(folder, onEnded?) {
    clients.push(
      new EngineClient(path.join(ROOT, 'dist', 'engine.worker.cjs'), { folder, reviewer: 'tester' }, onEnded),
    );
    return clients.at(-1);
  }
  afterEach(() => clients.splice(0).forEach((client) => client.dispose()));

  it('sends bad input back as such', () =>
    assert.rejects(clientOf(corpusWith([{ id: 'a' }, { id: 'a' }])).call('overview'), {
      name: 'InputError',
      message: /:2: the id "a" is repeated/,
    }));

  it("words a remedy in the editor's terms, in an error and in a note", async () => {
    const folder = folderWith({ 'runs.csv': 'id,output\na,x\nb,y\n', 'results.xml': '<testsuite name="a"/>' });
    const client = clientOf(folder);
    await assert.rejects(client.run('inspectCoverage', { file: path.join(folder, 'results.xml') }), {
      message: /not coverage.*\(CARIAL: Import Executions\)$/,
    });
    const { notes } = await client.run('importCorpus', { table: path.join(folder, 'runs.csv'), out: folderWith() });
    assert.deepEqual(notes, ['No column of inputs was found. Choose one']);
  });

  it('says so when it dies, and the next one carries on with every verdict', async () => {
    let endings = 0;
    const client = clientOf(corpusWith(plainRecords(5)), () => endings++);
    await step(client, 'startReview', OPTIONS);
    await step(client, 'answer', { answer: pass('e0') });
    void client.connection.worker.terminate();
    await assert.rejects(client.call('overview'), /engine stopped.*Every verdict is saved/);
    const { offer, reviews } = await step(client);
    assert.deepEqual([endings, offer.execution.id, reviews], [1, 'e1', 1]);
  });

  it('logs a verdict against the output that was shown, if the corpus changes under the review', async () => {
    const records = plainRecords(3);
    const folder = corpusWith(records);
    const client = clientOf(folder);
    await step(client, 'startReview', OPTIONS);
    fs.writeFileSync(
      path.join(folder, 'executions.jsonl'),
      jsonLines(records.with(0, { ...records[0], outputText: 'changed' })),
    );
    // The editor refreshes its view as soon as it notices, which may be before the key press.
    await client.call('overview');
    await step(client, 'answer', { answer: pass('e0') });
    const { reviewed, changed } = await client.call('overview');
    assert.deepEqual([reviewed, changed], [0, 1]);
    assert.equal((await step(client)).offer.execution.output.text, 'changed');
  });

  it('goes on with the whole corpus when the set under review has left it', async () => {
    const folder = corpusWith(plainRecords(5));
    const client = clientOf(folder);
    await step(client, 'startReview', { ...OPTIONS, scope: { name: 'a', ids: ['e4'] } });
    fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(plainRecords(3)));
    assert.equal((await client.call('overview')).executions, 3);
    assert.equal((await step(client)).offer.execution.id, 'e0');
  });

  it('refuses a mark on a prediction that has changed since it was seen', async () => {
    const client = clientOf(corpusWith([{ id: 'a', prediction: { label: 'dog' } }]));
    const mark = (predicted) => client.call('judge', { ids: ['a'], predicted, answer: { verdict: 'pass' } });
    await assert.rejects(mark('cat'), /no longer predicted to be cat/);
    await mark('dog');
    assert.equal((await client.call('overview')).reviewed, 1);
  });

  it('keeps the verdicts of two windows, and offers neither what the other has judged', async () => {
    const folder = corpusWith(plainRecords(5));
    const [one, other] = [clientOf(folder), clientOf(folder)];
    await step(one, 'startReview', OPTIONS);
    await step(other, 'startReview', { ...OPTIONS, run: 'other' });
    await step(one, 'answer', { answer: pass('e0') });
    await step(one, 'answer', { answer: pass('e1') });
    assert.equal((await step(other, 'answer', { answer: pass('e0') })).offer.execution.id, 'e2');
    assert.equal((await engineAt(folder)).log.entries.length, 3);
  });
});

describe('a review log that cannot be written', () => {
  it('is refused with the cause when its folder cannot be made', () => {
    const corpus = corpusWith(plainRecords(2));
    const reviews = path.join(corpus, 'executions.jsonl', 'reviews');
    assertRefused(carial(['judge', corpus, 'pass', 'e0', '--reviews', reviews]), /part of the path is not a folder/);
  });

  if (process.platform !== 'win32') {
    it('loses no acknowledged verdict when its room runs out, and goes on once there is more', async () => {
      const records = plainRecords(40);
      const corpus = corpusWith(records);
      const args = [process.execPath, CLI, 'review', corpus, '--stdio', '--strategy', 'smallest-first'];
      const result = spawnSync('sh', ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...args], {
        input: jsonLines(records.map(({ id }) => pass(id))),
        encoding: 'utf8',
      });
      assertRefused(result, /cannot save to the review log: .*room/);
      const acknowledged = parseJsonLines(result.stdout).length - 1;
      assert.ok(acknowledged > 0);
      assert.equal(carial(['judge', corpus, 'pass', 'e39']).status, 0);
      assert.equal((await engineAt(corpus)).reviewed.state.verdicts.size, acknowledged + 1);
    });
  }
});
