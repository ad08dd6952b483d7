import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { assertRefused, carial, carialJson } from '../support/cli';
import { plainRecords } from '../support/engine';
import { withSmallDisk } from '../support/faults';
import { Field, losingPrices, notes, rightOutput } from '../support/field';
import { corpusWith, folderWith, jsonLines } from '../support/files';

const NOTES = notes(1500);
const PRICED = NOTES.filter((note) => losingPrices(note) !== rightOutput(note));
const riskOf = (failures, among = NOTES.length) => (failures * 8000) / among;
const assertNear = (value, expected, share = 0.2) =>
  assert.ok(Math.abs(value - expected) <= share * expected, `${value} is not near ${expected}`);
const kinds = (field) => field.changes().groups.map(({ kind, before, ids }) => [kind, before, ids.length]);
const lostPrices = (field) => field.report().regions.find(({ symptoms }) => symptoms[0] === 'price is lost');

async function cleanField(args = []) {
  const field = new Field().capture(NOTES, rightOutput);
  await field.review(110, { args });
  assert.equal(field.gate(250), '');
  return field;
}

async function faultyField(severity = 'normal') {
  const field = new Field().capture(NOTES, losingPrices);
  await field.review(60, { severity });
  const { confirmed, estimatedFailures } = lostPrices(field);
  assertNear(estimatedFailures, PRICED.length, 0.3);
  assert.ok(confirmed.length < PRICED.length / 2);
  return { field, confirmed };
}

describe('a verdict vouches only for what it could have covered', () => {
  const emptying = (field, count) => {
    const emptied = new Set(
      NOTES.filter(({ id }) => !field.read.has(id))
        .filter((_, i) => i % 9 === 0)
        .slice(0, count),
    );
    return (note) => (emptied.has(note) ? '' : rightOutput(note));
  };

  for (const how of ['capture', 'overwrite']) {
    it(`not for outputs that nobody had read and that then changed (${how})`, async () => {
      const field = await cleanField();
      field[how](NOTES, emptying(field, 144));
      assert.match(field.gate(250), /144 changed or new executions/);
      const { risk, unvouched } = field.report();
      assert.ok(risk.high >= riskOf(144));
      assert.equal(unvouched, 144);
      assert.deepEqual(
        kinds(field).map(([, before, count]) => [before, count]),
        [['not reviewed', 144]],
      );

      const { ids, done } = await field.review(8);
      assert.ok(ids.every((id) => field.truthOf(id).verdict === 'fail'));
      assertNear(done.risk.estimate, riskOf(144), 0.3);
    });

    it(`not for new inputs (${how})`, async () => {
      const field = await cleanField();
      const added = notes(1500, { from: 1500 });
      field[how]([...NOTES, ...added], (note) => (added.includes(note) ? 'undefined' : rightOutput(note)));
      assert.match(field.gate(250), /1,500 changed or new executions/);
      assert.deepEqual(
        kinds(field).map(([, , count]) => count),
        [1500],
      );
      const { done } = await field.review(10);
      assertNear(done.risk.estimate, riskOf(1500, 3000));
    });
  }

  it('under a strategy that is a plain sample too', async () => {
    const args = ['--strategy', 'random'];
    const field = await cleanField(args);
    field.capture(NOTES, emptying(field, 144));
    const { done } = await field.review(40, { args });
    assertNear(done.risk.estimate, riskOf(144), 0.4);
  });

  it('and new inputs are vouched for once they have had their share of the reviews', async () => {
    const field = await cleanField();
    field.capture([...NOTES, ...notes(150, { from: 1500 })], rightOutput);
    assert.notEqual(field.gate(250), '');
    const { ids } = await field.review(20);
    assert.ok(ids.slice(0, 5).every((id) => Number(id.slice(1)) >= 1500));
    assert.equal(field.gate(250), '');
  });

  it('while a capture that changes nothing, or only names, costs nothing', async () => {
    const field = await cleanField();
    const { risk } = field.report();
    field.capture(
      NOTES.map((note) => ({ ...note, id: `moved/${note.id}` })),
      rightOutput,
    );
    assert.deepEqual(field.report().risk, risk);
    assert.deepEqual(kinds(field), []);
  });

  it('and reading again what had been read is no sample of the rest', async () => {
    const { field, confirmed } = await faultyField();
    const broken = emptying(field, 144);
    field.capture(NOTES, broken);
    field.run('judge', 'pass', ...confirmed);
    assert.ok(field.report().risk.high >= riskOf(144));
  });

  it('nor for outputs that go back to what they were before the review', async () => {
    const field = new Field().capture(NOTES, losingPrices);
    field.run('judge', 'pass', 'n0');
    await field.capture(NOTES, rightOutput).review(110);
    assert.equal(field.gate(250), '');
    field.capture(NOTES, (note) => (field.read.has(note.id) ? rightOutput(note) : losingPrices(note)));
    assert.match(field.gate(250), /changed or new executions/);
    field.capture(NOTES, rightOutput);
    assert.equal(field.gate(250), '', 'and the version that was reviewed is vouched for again');
  });

  it('and a review of the changes vouches for them as a review does', async () => {
    const field = await cleanField();
    field.capture([...NOTES, ...notes(150, { from: 1500 })], rightOutput);
    const answers = Array(20).fill('p\n').join('');
    carial(['changes', field.folder, '--review'], { input: answers });
    assert.equal(field.report().reviewed, 130);
    assert.equal(field.gate(250), '');
  });

  it('and one failing draw from them leaves its region an interval', async () => {
    const field = await cleanField();
    field.capture(NOTES, emptying(field, 144));
    await field.review(1);
    const [{ risk, low, high }] = field.report().regions;
    assert.ok(low < risk / 2 && high >= risk, `${low} ${risk} ${high}`);
  });

  it('in a log that has no census, by the history', async () => {
    const field = await cleanField();
    const [log] = fs
      .readdirSync(path.join(field.folder, 'reviews'))
      .map((name) => path.join(field.folder, 'reviews', name));
    fs.writeFileSync(log, fs.readFileSync(log, 'utf8').replace(/,"(corpus":"[\w-]+"|census":\{.*?\})/g, ''));
    assert.equal(field.gate(250), '');
    field.capture([...NOTES, ...notes(50, { from: 1500 })], emptying(field, 144));
    assert.match(field.gate(250), /194 changed or new executions/);
    field.run('judge', 'pass', 'n1500');
    assert.match(field.gate(250), /193 changed or new executions/);
  });
});

describe('a region after a capture', () => {
  it('keeps its risk while a correct fix is unread, and is then fixed', async () => {
    const { field, confirmed } = await faultyField();
    const before = field.report().risk;
    field.capture(NOTES, rightOutput);
    const { risk, riskBefore } = field.report();
    assertNear(riskBefore.estimate, before.estimate, 0.001);
    assertNear(risk.estimate, before.estimate);
    assertNear(risk.high, before.high, 0.5);
    assert.equal(lostPrices(field).status, 'open');

    await field.review(confirmed.length + 8);
    assert.equal(lostPrices(field).status, 'fixed');
    assert.ok(field.report().risk.estimate < before.estimate / 4);
    field.capture([...NOTES, ...notes(20, { from: 1500 })], rightOutput);
    assert.equal(lostPrices(field).status, 'fixed', 'a later capture leaves it so');
  });

  it('keeps its risk too where the fix leaves no trace of what marked its failures', async () => {
    const stamping = (note) => rightOutput(note) + (Number(note.id.slice(1)) % 25 === 0 ? ' {{draft}}' : '');
    const field = new Field().capture(NOTES, stamping);
    await field.review(60);
    const before = field.report().risk.estimate;
    assertNear(field.capture(NOTES, rightOutput).report().risk.estimate, before);
  });

  it('is not fixed while its likely members are unchanged', async () => {
    const { field, confirmed } = await faultyField();
    const patched = (note) => (confirmed.includes(note.id) ? rightOutput(note) : losingPrices(note));
    const left = PRICED.length - confirmed.length;
    field.capture(NOTES, patched);
    field.run('judge', 'pass', ...confirmed);
    for (const inputs of [NOTES, [...NOTES, ...notes(5, { from: 1500 })]]) {
      field.capture(inputs, patched);
      const { status, estimatedFailures } = lostPrices(field);
      assert.equal(status, 'open');
      assertNear(estimatedFailures, left);
    }
    assert.notEqual(field.gate(riskOf(left) / 2), '');
    const { ids } = await field.review(6);
    assert.equal(field.truthOf(ids.at(-1)).verdict, 'fail');
    assertNear(lostPrices(field).estimatedFailures, left);
  });

  it('is not fixed where its likely members have changed in another way', async () => {
    const { field, confirmed } = await faultyField();
    field.capture(NOTES, (note) => `${confirmed.includes(note.id) ? rightOutput(note) : losingPrices(note)}\n`);
    field.run('judge', 'pass', ...confirmed);
    assert.equal(lostPrices(field).status, 'open');
    assertNear(lostPrices(field).estimatedFailures, PRICED.length - confirmed.length, 0.3);
  });

  it('is not fixed once the fix is taken back', async () => {
    const { field, confirmed } = await faultyField();
    await field.capture(NOTES, rightOutput).review(confirmed.length + 8);
    assert.equal(lostPrices(field).status, 'fixed');
    field.capture(NOTES, losingPrices);
    assert.equal(lostPrices(field).status, 'regressed');
    assertNear(lostPrices(field).estimatedFailures, PRICED.length, 0.3);
  });

  it('is in doubt where the failures that were read leave no trace', async () => {
    const { field, confirmed } = await faultyField();
    await field.review(80);
    const read = lostPrices(field).confirmed;
    assert.ok(read.length >= confirmed.length && read.length < PRICED.length);
    field.overwrite(
      NOTES.filter(({ id }) => !read.includes(id)),
      losingPrices,
    );
    assert.match(field.gate(400), /"price is lost" were removed, and others like them may remain/);
  });

  it('is fixed once those members have been sampled', async () => {
    const { field, confirmed } = await faultyField();
    field.capture(NOTES, (note) => (confirmed.includes(note.id) ? rightOutput(note) : losingPrices(note)));
    const others = PRICED.map(({ id }) => id).filter((id) => !confirmed.includes(id));
    field.run('judge', 'pass', ...confirmed, ...others.slice(0, 6));
    assert.equal(lostPrices(field).status, 'fixed');
  });

  it('stays when the failures that were read leave the corpus', async () => {
    const { field, confirmed } = await faultyField();
    field.capture(
      NOTES.filter(({ id }) => !confirmed.includes(id)),
      losingPrices,
    );
    assertNear(lostPrices(field).estimatedFailures, PRICED.length - confirmed.length);
    assert.equal(carialJson(['report', field.folder, '--format', 'sarif']).runs[0].results.length, 1);
  });

  it('stays open, at its risk, when its failures now crash', async () => {
    const { field, confirmed } = await faultyField();
    const before = field.report().risk.estimate;
    field.capture(NOTES, (note) => (PRICED.includes(note) ? undefined : rightOutput(note)));
    const { risk, riskBefore, newlyCrashed } = field.report();
    assertNear(riskBefore.estimate, before, 0.02);
    assertNear(risk.estimate, before);
    assert.equal(newlyCrashed, PRICED.length);
    assert.deepEqual([lostPrices(field).status, lostPrices(field).crashing.toSorted()], ['open', confirmed.toSorted()]);
    assert.deepEqual(kinds(field).toSorted(), [
      ['now crashes', 'failed with “price is lost”', confirmed.length],
      ['now crashes', 'not reviewed', PRICED.length - confirmed.length],
    ]);
    assertRefused(carial(['changes', field.folder, '--group', confirmed[0], '--verdict', 'pass']), /since it crashed/);

    field.run('accept', '--crash', confirmed[0], '--reason', 'prices are refused');
    assert.deepEqual([lostPrices(field), kinds(field)], [undefined, []]);
  });

  it('gives the risk before without the executions that then crashed', async () => {
    const crashing = (note) => (Number(note.id.slice(1)) % 2 ? losingPrices(note) : undefined);
    const field = new Field().capture(NOTES, crashing);
    await field.review(50);
    const before = field.report().risk.estimate;
    assertNear(field.capture(NOTES, losingPrices).report().riskBefore.estimate, before, 0.001);
  });
});

describe('an acceptance', () => {
  async function acceptedField() {
    const { field, confirmed } = await faultyField('trivial');
    await field.review(80, { severity: 'trivial' });
    assert.notEqual(field.gate(150), '');
    field.run('accept', '--region', 'price is lost', '--reason', 'cosmetic');
    assert.equal(field.gate(200), '');
    return { field, confirmed, unread: PRICED.map(({ id }) => id).filter((id) => !field.read.has(id)) };
  }

  it('covers more of the same, and nothing more severe', async () => {
    const { field, unread } = await acceptedField();
    field.run('judge', 'fail', ...unread.slice(0, 5), '--symptom', 'price is lost', '--severity', 'trivial');
    assert.equal(field.gate(200), '');
    field.run('judge', 'fail', ...unread.slice(5, 10), '--symptom', 'price is lost', '--severity', 'blocker');
    assert.match(field.gate(200), /"price is lost" has failures that are newer or more severe/);
    assert.equal(lostPrices(field).accepted, undefined);
  });

  it('does not follow its symptom to a higher severity', async () => {
    const { field } = await acceptedField();
    assert.equal(carial(['symptom', 'severity', field.folder, 'price is lost', 'blocker']).status, 0);
    assert.notEqual(field.gate(1000), '');
  });

  it('covers no output that has changed since', async () => {
    const { field } = await acceptedField();
    field.capture(NOTES, (note) => (PRICED.includes(note) ? '' : rightOutput(note)));
    assert.ok(field.report('--max-risk', '9999').gate.judgedRisk >= riskOf(PRICED.length));
    assert.equal(lostPrices(field).accepted, undefined);
  });

  it('covers a crash for as long as it has the same cause', () => {
    const crash = (stderr) => [
      { id: 'ok', outputText: 'x' },
      { id: 'big', exitCode: 1, stderr },
    ];
    const folder = corpusWith(crash('RangeError: 12 pages are too many'));
    carial(['accept', folder, '--crash', 'big', '--reason', 'documented']);
    const acceptedWith = (stderr) => {
      fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(crash(stderr)));
      return carialJson(['report', folder, '--format', 'json']).crashGroups[0].accepted;
    };
    assert.equal(acceptedWith('RangeError: 13 pages are too many'), 'documented');
    assert.equal(acceptedWith('TypeError: pages is undefined'), undefined);
  });
});

describe('a signature', () => {
  it('leaves its matches unread, in the hunt and in the interval', async () => {
    const field = new Field().capture(notes(50), (note) => `BANNER ${rightOutput(note)}`);
    field.run('judge', 'fail', 'n0', '--symptom', 'banner', '--severity', 'trivial');
    field.run('signature', 'banner', '--regex', '^BANNER', '--apply');
    const { risk, regions, reviewed } = field.report();
    assert.deepEqual([reviewed, regions[0].machineChecked.length, regions[0].estimatedFailures], [1, 49, 50]);
    assert.ok(risk.low === 2000 && risk.high > 2000);
    field.run('accept', '--region', 'banner', '--reason', 'wanted');
    assert.notEqual(field.gate(1), '');
    assert.equal((await field.review(3)).ids.length, 3);
  });

  it('that is too narrow leaves the rest of its region estimated', async () => {
    const { field, confirmed } = await faultyField();
    const { estimatedFailures } = lostPrices(field);
    field.run(
      'signature',
      'price is lost',
      '--regex',
      ` (${confirmed.map((id) => id.slice(1)).join('|')}) costs`,
      '--apply',
    );
    assertNear(lostPrices(field).estimatedFailures, estimatedFailures, 0.01);
  });

  it('that is right sizes its region from one failure', () => {
    const field = new Field().capture(NOTES, losingPrices);
    field.run('judge', 'fail', PRICED[0].id, '--symptom', 'price is lost');
    field.run('signature', 'price is lost', '--regex', '\\[\\?\\]', '--apply');
    assertNear(lostPrices(field).estimatedFailures, PRICED.length, 0.1);
  });
});

describe('an action on a full disk', () => {
  it('is logged whole or not at all', () =>
    withSmallDisk(({ folder, whileFull }) => {
      const records = plainRecords(100);
      fs.writeFileSync(path.join(folder, 'executions.jsonl'), jsonLines(records));
      const judgeAll = ['judge', '.', 'pass', ...records.map(({ id }) => id)];
      assertRefused(whileFull(judgeAll, 12), /free some space|raise the limit/);
      const { stdout, stderr } = carial(['report', folder, '--format', 'json']);
      assert.deepEqual([JSON.parse(stdout).reviewed, stderr], [0, '']);
    }));
});

describe('a corpus that cannot be vouched for', () => {
  it('gives no risk when every execution crashed', () => {
    const field = new Field().capture(notes(5), () => undefined);
    field.run('accept', '--crash', 'n0', '--reason', 'known');
    assert.match(field.gate(99_999), /every execution crashed/);
    assert.match(carial(['report', field.folder]).stdout, /unknown, since every execution crashed/);
    assertRefused(carial(['review', field.folder, '--stdio']), /every execution crashed/);
  });

  it('fails the gate when a shard is missing', () => {
    const folder = folderWith({ 'executions-1-of-2.jsonl': jsonLines([{ id: 'a', outputText: 'a' }]) });
    carial(['judge', folder, 'pass', 'a']);
    const { status, stderr } = carial(['report', folder, '--max-risk', '250']);
    assert.match(stderr, /Gate failed: shard 2\/2 is missing/);
    assert.equal(status, 1);
  });
});
